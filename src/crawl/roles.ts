// What beans of different stages need of each other. Each stands for a Java type that jobs autowire.
import { boolean, setting, type ReadSource } from '../container/index.js';
import type { Uri } from '../uri/index.js';
import type { CrawlUri } from './crawl-uri.js';
import type { LogLevel } from './life-cycle.js';
import { Processor } from './processor.js';
import type { Tally } from './tally.js';

/** The source of seeds. Its methods work on main only. */
export abstract class SeedModule {
  readonly sourceTagSeeds = setting(boolean, false, 'Tags every URI with the seed that it was reached from.');

  /** The configured seed list. */
  abstract readonly source: ReadSource;

  /**
   * The first of two passes over a seed list: shows its seeds and directives to the scope, and reports unusable lines.
   * Workers have the new scope before any URI that is dispatched afterwards.
   */
  abstract widenScope(source: ReadSource): Promise<void>;

  /** The first pass over a list that comes in parts. They take effect with the last, which goes to `widenScope`. */
  abstract readPartOfList(part: ReadSource): Promise<void>;

  /** Settles once the scope's dump files show every list so far. Lists do not wait for that, as a dump may be large. */
  abstract scopeDumped(): Promise<void>;

  /** The second pass, without side effects: the list's seeds, for the caller to announce and schedule. */
  abstract seedsOf(source: ReadSource): Iterable<CrawlUri>;

  /** Shows one more seed, such as the target of a seed's redirect, to the scope. It is remembered across a resume. */
  abstract widenScopeBy(seed: CrawlUri): void;
}

/** Works out a URI's canonical form, queue, directive, cost and precedence. It works on any thread. */
export abstract class UriPreparer extends Processor {
  abstract prepare(uri: CrawlUri): void;
  abstract queueKeyOf(uri: CrawlUri): string;
}

/** Finds the sheets that apply to a URI. It works on any thread. */
export abstract class SheetManager {
  /** Sets the URI's `overlay`. */
  abstract applyTo(uri: CrawlUri): void;
}

export interface SideLog {
  /** Adds the time. It works on any thread. */
  write(line: string): void;
}

/** The launch's logs. It writes crawl.log and the error logs from the `uriDone` event. */
export abstract class LoggerModule {
  /** The absolute path of the logs folder. */
  abstract readonly folder: string;
  /** On main: how many alerts there have been. */
  abstract readonly alertCount: number;
  /** On any thread: a link that is not a usable URI. */
  abstract uriError(message: string, source: Uri | undefined, link: string): void;
  /** On main: adds to alerts.log. Beans raise alerts through their context's `log`. */
  abstract alert(level: LogLevel, message: string): void;
  /** On main: a line of crawl.log for something that was archived without a visit of its own. */
  abstract logUnfetched(uri: CrawlUri): void;
  /** The log `NAME.log`. Call it when the bean starts, on main too, where that creates the file. */
  abstract sideLog(name: string): SideLog;
}

/** The crawl's totals. On main only. */
export abstract class Statistics {
  /** Successful URIs only. */
  abstract readonly crawled: Readonly<Tally>;
  /** Time spent crawling, without pauses. */
  abstract readonly elapsedMs: number;
  /** The absolute path of the reports folder. */
  abstract readonly reportsFolder: string;
}
