import type { Overlay } from '../container/index.js';
import { Uri } from '../uri/index.js';
import { countHops, extendHopPath, Hop, LinkContext } from './hop-path.js';
import { Status } from './status.js';
import { textOfDatum, type Datum, type OwnKey, type UriData } from './uri-data.js';
import { Visit } from './visit.js';

/** A URI's rank within its queue; lower goes first. */
export const Directive = { Highest: 0, High: 1, Medium: 2, Normal: 3 } as const;

/** A URI with its place in the crawl. One is made for every link, so all that belongs to a fetch is in `visit`. */
export class CrawlUri {
  status: number = Status.Unattempted;
  isSeed = false;
  /** Queued even if it was seen before. */
  forceFetch = false;
  /** Another URI waits for this one. A retry forgets it until the preconditions say so again. */
  isPrerequisite = false;

  /** Its key in the seen set. This and the next four are set by the preparer. */
  canonical = '';
  queueKey = '';
  directive: number = Directive.Normal;
  precedence = 0;
  /** Negative until it is worked out. */
  cost = -1;

  /** Earlier visits, deferrals included. On main, a finished visit counts too. */
  attempts = 0;
  /** Stored with this URI alone, across retries. */
  data: UriData | undefined = undefined;
  /** Stored with this URI and passed on to its links, like the source tag. */
  inherited: UriData | undefined = undefined;
  /** The settings of the sheets that apply. */
  overlay: Overlay | undefined = undefined;
  /** For a candidate, the URI that is being visited. */
  source: CrawlUri | undefined = undefined;
  #visit: Visit | undefined = undefined;

  constructor(
    readonly uri: Uri,
    readonly hopPath = '',
    readonly via: Uri | undefined = undefined,
    readonly viaContext = '',
  ) {}

  /** The current attempt to process this URI. */
  get visit(): Visit {
    return (this.#visit ??= new Visit());
  }

  /** False for a candidate. Asking does not create a visit. */
  get isVisited(): boolean {
    return this.#visit !== undefined;
  }

  get lastHop(): string {
    return this.hopPath.slice(-1);
  }

  get hopCount(): number {
    return countHops(this.hopPath);
  }

  /** A script may have made any key heritable. */
  datum(key: string): Datum | undefined {
    return this.data?.[key] ?? this.inherited?.[key];
  }

  /** Stores a note of the crawler's with this URI alone. */
  keep(key: OwnKey, datum: Datum | undefined): void {
    this.data = { ...this.data, [key]: datum };
  }

  get sourceTag(): string | undefined {
    return textOfDatum(this.datum('source'));
  }

  set sourceTag(source: string) {
    this.inherited = { ...this.inherited, source };
  }

  /** In place of the crawl's own. */
  get userAgent(): string | undefined {
    return textOfDatum(this.data?.['inheritrix.userAgent']);
  }

  set userAgent(agent: string | undefined) {
    this.keep('inheritrix.userAgent', agent);
  }

  get isAlwaysInScope(): boolean {
    return this.data?.alwaysInScope === true;
  }

  /** For a URI that another's result depends on. Unlike a prerequisite, it still waits for logins and counts for quotas. */
  exemptFromScope(): void {
    this.keep('alwaysInScope', true);
  }

  /** A prerequisite follows the sheets and the queue of the URI that needs it. */
  get policyBasis(): Uri {
    return this.via !== undefined && this.hopPath.endsWith(Hop.Prerequisite) ? this.via : this.uri;
  }

  /** What relative links are resolved against. */
  get base(): Uri {
    return this.#visit?.base ?? this.uri;
  }

  /** Any reply is a success, except a challenge that a credential is about to answer. */
  get isSuccess(): boolean {
    return this.status > 0 && !(this.status === 401 && this.visit.hasHttpCredential);
  }

  /** A URI found on this one. It is not yet among the outlinks. */
  createLink(target: Uri, context: string, hop: Hop): CrawlUri {
    // What robots.txt redirects to is fetched as a prerequisite, but its links must not count as a hop further away.
    const start = this.data?.robotsOf === undefined ? this.hopPath : this.hopPath.slice(0, -1) + Hop.Redirect;
    const link = new CrawlUri(target, extendHopPath(start, hop), this.uri, context);
    link.inherited = this.inherited;
    return link;
  }

  /** Defers this URI until another has been fetched. Throws a `UriError` if that is no URI. */
  requirePrerequisite(reference: string): CrawlUri {
    const prerequisite = this.createLink(Uri.resolve(this.base, reference), LinkContext.Prerequisite, Hop.Prerequisite);
    prerequisite.isPrerequisite = true;
    prerequisite.forceFetch = true;
    prerequisite.directive = Math.max(Directive.Highest, this.directive - 1);
    this.visit.prerequisite = prerequisite;
    this.status = Status.Deferred;
    return prerequisite;
  }

  toString(): string {
    return this.uri.href;
  }
}
