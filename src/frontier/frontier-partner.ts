import type { CrawlUri, Disposition, FrontierCounts } from '../crawl/index.js';
import type { QueueRota } from './queue-rota.js';
import type { WorkQueue } from './work-queue.js';

/** The frontier's own steps, which act on this machine alone. */
export interface FrontierParts {
  readonly rota: QueueRota;
  readonly counts: FrontierCounts;
  prepare(uri: CrawlUri): void;
  /** True if the URI is new. */
  markSeen(uri: CrawlUri): boolean;
  queueFor(uri: CrawlUri): WorkQueue;
  enqueue(uri: CrawlUri): void;
  enqueueAt(uri: CrawlUri, time: number): void;
  include(uri: CrawlUri, disposition: Disposition): void;
  dequeue(queue: WorkQueue, uri: CrawlUri, now: number): void;
  retire(queue: WorkQueue): void;
}

/** Shares a frontier with other machines. It gets every prepared URI in the frontier's place. */
export interface FrontierPartner {
  attach(parts: FrontierParts): void;
  schedule(uri: CrawlUri, source: CrawlUri | undefined): void;
  scheduleAt(uri: CrawlUri, time: number): void;
  include(uri: CrawlUri, disposition: Disposition): void;
  /** Whether a queue's first URI may be started. If not, the partner has dealt with the queue. */
  admits(queue: WorkQueue, now: number): boolean;
  mayMove(from: string, to: string): boolean;
  /** Whether a queued URI is still this machine's to fetch. */
  isPending(uri: CrawlUri): boolean;
  /** The visit has cost its queue `spent`. */
  finished(uri: CrawlUri, disposition: Disposition, queue: WorkQueue, spent: number): void;
}
