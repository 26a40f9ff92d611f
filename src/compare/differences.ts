import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { Buckets } from './buckets.js';
import type { Side } from './comparison.js';
import type { CrawlSide } from './crawl-side.js';
import { pageDifferences, type PageDifference, type SharedSources } from './page-differences.js';
import { factsOf, type UrlFacts } from './url-facts.js';

const LINKS_SHOWN = 5;

/** How a crawl came to a URL. Both are null if its sources do not say. */
export type Way = [via: string | null, hopPath: string | null];

export type Lone = [type: 'lone', url: string, side: Side, way: Way];
export type Rerouted = [type: 'rerouted', url: string, a: Way, b: Way, isAlsoChanged: boolean];
export type Changed = [type: 'changed', url: string, difference: PageDifference];
/** Only that side found a link to the URL on this page. */
export type LoneLink = [type: 'link', url: string, side: Side, page: string];
export type Difference = Lone | Rerouted | Changed | LoneLink;

/** Every single difference between two crawls, kept on disk. */
export class Differences {
  /** An upper bound on the differences that are not links. */
  size = 0;
  shared = 0;
  changed = 0;
  neverArchived = 0;
  visitedUnequally = 0;
  readonly #rows: Buckets;
  readonly #sources: SharedSources;

  constructor(
    private readonly a: CrawlSide,
    private readonly b: CrawlSide,
    folder: string,
    bucketCount: number,
  ) {
    this.#rows = new Buckets(join(folder, 'differences-'), bucketCount);
    const bothHave = (kind: 'crawlLog' | 'warc'): boolean => [a, b].every(({ files }) => files[kind].length > 0);
    this.#sources = { logs: bothHave('crawlLog'), warcs: bothHave('warc') };
  }

  async find(): Promise<void> {
    for (let bucket = 0; bucket < this.#rows.count; bucket++, await breathe()) {
      const inB = this.b.take(bucket);
      for (const [url, rows] of this.a.take(bucket)) {
        const others = inB.get(url);
        if (others === undefined) this.#addLone(url, 'A', factsOf(rows));
        else this.#addShared(url, rows, others);
        inB.delete(url);
      }
      for (const [url, rows] of inB) this.#addLone(url, 'B', factsOf(rows));
    }
  }

  /** All differences of one URL are in the same group. */
  async *groups(): AsyncGenerator<Difference[], void> {
    for (let bucket = 0; bucket < this.#rows.count; bucket++, await breathe()) {
      yield this.#rows.rows(bucket).map((row) => JSON.parse(row) as Difference);
    }
  }

  #addLone(url: string, side: Side, facts: UrlFacts): void {
    const [own, other] = side === 'A' ? [this.a, this.b] : [this.b, this.a];
    if (facts.isLogged && facts.status! <= 0 && other.files.crawlLog.length === 0) return void this.neverArchived++;
    own.count(facts);
    this.#add(['lone', url, side, wayOf(facts)]);
    // It also stands for its host, to which a lookup without a via is traced.
    if (url.endsWith('/robots.txt')) this.size++;
  }

  #addShared(url: string, rowsOfA: string, rowsOfB: string): void {
    const a = factsOf(rowsOfA);
    const b = rowsOfA === rowsOfB ? a : factsOf(rowsOfB);
    this.shared++;
    this.a.count(a);
    this.b.count(b);
    if (a === b) return;
    const [x, y] = a.isLogged && b.isLogged ? [a.replies, b.replies] : [a.captures, b.captures];
    if (x > 0 && y > 0 && x !== y) this.visitedUnequally++;
    const found = pageDifferences(url, a, b, this.#sources);
    if (found.length > 0) this.changed++;
    for (const difference of found) {
      for (const side of ['A', 'B'] as const) {
        const links = difference[`linksOnlyIn${side}`];
        for (const link of links) this.#add(['link', link.split(' ', 1)[0]!, side, url]);
        links.splice(LINKS_SHOWN);
      }
      this.#add(['changed', url, difference]);
    }
    if (isRedirectedSeed(a, b) || isRedirectedSeed(b, a)) return;
    if (a.via !== undefined && b.via !== undefined && (a.via !== b.via || a.hopPath !== b.hopPath)) {
      this.#add(['rerouted', url, wayOf(a), wayOf(b), found.length > 0]);
    }
  }

  #add(difference: Difference): void {
    if (difference[0] !== 'link') this.size++;
    this.#rows.add(difference[1], JSON.stringify(difference));
  }
}

const wayOf = ({ via, hopPath }: UrlFacts): Way => [via ?? null, hopPath ?? null];

/** A WARC calls the target of a seed's redirect a seed, where the log gives the way to it. */
const isRedirectedSeed = (archived: UrlFacts, logged: UrlFacts): boolean =>
  !archived.isLogged && archived.hopPath === '' && /^R+$/.test(logged.hopPath ?? '');
