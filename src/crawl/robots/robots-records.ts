import type { KeyValueStore, State } from '../../store/index.js';
import type { CrawlUri } from '../crawl-uri.js';
import type { Effect, Query } from '../ports.js';
import { serverKeyOf, type ServerState } from '../server-records.js';
import { RobotsCache } from './robots-cache.js';
import { MAX_ROBOTS_CHARS, robotsDirectives, type RobotsDirective } from './robots-directives.js';
import { RobotsTxt } from './robots-txt.js';
import { StandardRobotsTxt } from './standard-robots-txt.js';

/** UTF-8 takes at most three bytes for a UTF-16 unit. */
const MAX_ROBOTS_BYTES = 3 * MAX_ROBOTS_CHARS;

/** The server cache's part. Ports must be fields of a bean. */
interface Owner {
  readonly robotsChange: Effect<[server: string, text: string]>;
  readonly robotsQuery: Query<string, string>;
  updateServer(uri: CrawlUri, change: ServerState, key?: string): void;
}

/** Every server's robots.txt. Main stores the lines that count; a worker keeps the parsed rules that it has needed. */
export class RobotsRecords {
  readonly #parsed = new RobotsCache();
  #store!: KeyValueStore;
  #prefix = '';

  constructor(private readonly owner: Owner) {}

  /** On main. The texts bypass a table's cache: they can be large, and the workers have their own. */
  open(state: State): void {
    this.#store = state.store;
    this.#prefix = state.reserve('rb');
  }

  save(server: string, text: string): void {
    if (text === '') this.#store.delete(this.#prefix + server);
    else this.#store.put(this.#prefix + server, text);
  }

  load(server: string): string {
    return this.#store.get(this.#prefix + server) ?? '';
  }

  /** On a worker: takes the content of the URI as a server's robots.txt. Without content, all is allowed. */
  accept(uri: CrawlUri, content: Buffer | undefined, server = serverKeyOf(uri.uri)): void {
    if (server === undefined) return;
    const { standardRobots } = uri.visit.improved;
    const whole = content?.toString('utf8', 0, MAX_ROBOTS_BYTES) ?? '';
    const text = condense(
      robotsDirectives(standardRobots ? whole.replace(/^\ufeff|(?<=^[\w-]+)[ \t]+(?=:)/gm, '') : whole),
    );
    const [robotsFetchedAt, hasRobotsText] = [Date.now(), text !== ''];
    if (hasRobotsText) this.#remember(server, robotsFetchedAt, text, standardRobots);
    if (hasRobotsText || uri.visit.server?.hasRobotsText) this.owner.robotsChange.emit(uri, [server, text]);
    this.owner.updateServer(uri, { robotsFetchedAt, robotsValid: true, hasRobotsText }, server);
  }

  /** On a worker: the last rules of the URI's server. Only a miss in the cache gives a promise. */
  rulesFor({ uri, visit }: CrawlUri): RobotsTxt | Promise<RobotsTxt> {
    if (!visit.server?.hasRobotsText) return RobotsTxt.NONE;
    const server = serverKeyOf(uri)!;
    const fetchedAt = visit.server.robotsFetchedAt!;
    const { standardRobots } = visit.improved;
    const known = this.#parsed.get(server, fetchedAt);
    if (known && known instanceof StandardRobotsTxt === standardRobots) return known;
    return this.owner.robotsQuery.ask(server).then((text) => this.#remember(server, fetchedAt, text, standardRobots));
  }

  #remember(server: string, fetchedAt: number, text: string, isStandard: boolean): RobotsTxt {
    const robots = new (isStandard ? StandardRobotsTxt : RobotsTxt)(expand(text));
    this.#parsed.set(server, fetchedAt, robots, text.length);
    return robots;
  }
}

const FIELDS = { u: 'user-agent', a: 'allow', d: 'disallow', c: 'crawl-delay' } as const;

/** A line for each directive: the first letter of its field, then its value. */
function condense(directives: readonly RobotsDirective[]): string {
  return directives.map(({ field, value }) => field[0]! + value).join('\n');
}

function expand(text: string): RobotsDirective[] {
  if (text === '') return [];
  return text.split('\n').map((line) => ({ field: FIELDS[line[0] as keyof typeof FIELDS], value: line.slice(1) }));
}
