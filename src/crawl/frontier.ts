import { boolean, int, perUri } from '../container/index.js';
import type { CrawlUri } from './crawl-uri.js';
import type { Disposition } from './status.js';
import type { Tally } from './tally.js';

export interface FrontierCounts {
  /** Distinct URIs in the seen set. */
  discovered: number;
  /** Waiting in queues that are not retired, or in progress. */
  queued: number;
  /** Waiting for the time of their rescheduling. */
  future: number;
  succeeded: number;
  failed: number;
  disregarded: number;
}

export interface QueueLoad {
  congestionRatio: number;
  /** The length of the longest queue, or -1. */
  deepest: number;
  averageDepth: number;
}

/** The URIs that are still to be crawled, and those already seen. Its methods work on main only. */
export abstract class Frontier {
  readonly maxOutlinks = perUri(int, 6000, 'The most links that are taken from one URI.');
  readonly extractIndependently = perUri(boolean, false, 'Lets an extractor run after another has read the content.');
  readonly extract404s = perUri(boolean, true, 'Looks for links in replies with status 404.');

  /** The absolute path of the folder for the launch's state. */
  abstract readonly stateFolder: string;
  abstract readonly counts: Readonly<FrontierCounts>;
  abstract readonly retiredQueueCount: number;
  /** What has become of the URIs of a queue. */
  abstract queueTally(queueKey: string): Readonly<Tally> | undefined;
  /** Completes what an operator began before the launch was interrupted. Nothing is fetched until then. */
  abstract finishEarlierWork(): Promise<void>;
  /** Every URI that is still queued. */
  abstract pending(): AsyncIterable<CrawlUri>;
  abstract load(): QueueLoad;
  /** Queues the URI unless it was seen before. It is prepared first if it has no queue key. `source` led to it. */
  abstract schedule(uri: CrawlUri, source?: CrawlUri): void;
  abstract hasSeen(uri: CrawlUri): boolean;
  /** The scope's verdict on a URI that does not come through the candidate chain. */
  abstract isInScope(uri: CrawlUri): boolean;
  /** Marks the URI as seen without queueing it. Its queue pays as for a visit that ended so. */
  abstract include(uri: CrawlUri, disposition?: Disposition): void;
  /** Whether scheduling a URI again can have no effect, so that a worker need not send it twice. Any thread. */
  abstract readonly ignoresRepeats: boolean;
  /** The next URI that is due, with its sheets applied. Its queue then waits for `finish` or `release`. */
  abstract next(now: number): CrawlUri | undefined;
  /** Takes back a URI from `next`, with the results of its visit. */
  abstract finish(uri: CrawlUri, now: number): void;
  /** Counts and logs a URI that was fetched during another's visit, and was never queued. */
  abstract finishCompanion(uri: CrawlUri): void;
  /** Takes back a URI from `next` as if it had not been started. Its site may have been asked, so its queue rests. */
  abstract release(uri: CrawlUri, now: number): void;
  /** When `next` may have something again without further input; Infinity for never. */
  abstract readonly nextWakeAt: number;
  /** The text of the frontier summary report. */
  abstract summaryReport(): string;
  /** A line for each queue that holds URIs. */
  abstract nonemptyQueuesReport(): AsyncIterable<string>;
}
