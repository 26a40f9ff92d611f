import type { ReadSource } from '../container/index.js';
import type { CrawlUri, Effect } from '../crawl/index.js';
import type { KeyValueStore } from '../store/index.js';
import type { EngineContext } from './engine-context.js';
import type { LaunchError } from './launch-error.js';
import type { Lease } from './threads/lease.js';

/** What a launch offers to its node. */
export interface NodeHost extends EngineContext {
  /** The folder of the launch's store. */
  readonly statePath: string;
  /** Runs work that touches the state, then starts whatever URIs may be started. */
  pass(work: () => void): void;
  /** The same for periodic work, which is left out while the state cannot be touched. */
  passIfOpen(work: () => void): void;
  /** Ends the launch at its last commit. */
  fail(error: Error): void;
  /** Schedules the configured seeds. False if the launch stopped first. */
  scheduleSeeds(): Promise<boolean>;
  /** No URI is queued, in progress or being imported on this node. */
  isEmpty(): boolean;
  isWaitingForRoom(): boolean;
}

/** Makes a launch one node of a crawl on several machines. */
export interface NodeRole {
  /** Tells the crawl from all others. */
  readonly crawlId: string;
  /** The crawl did not exist before this run. */
  readonly isFounder: boolean;
  readonly lease: Lease;
  /** Why only an unfinished launch may take part. */
  readonly refusalOfNewLaunch: LaunchError | undefined;
  readonly mayDispatch: boolean;
  /** No node has anything left to do. */
  readonly isCrawlEmpty: boolean;
  /** Throws if the last launch's files must not be taken back to this state. */
  checkState(store: KeyValueStore, path: string): void;
  /** Before the beans start. */
  attach(host: NodeHost): void;
  /** Once the scope has the configured seeds. */
  join(): void;
  /** For the scope of the other nodes. */
  shareSeeds(source: ReadSource): Promise<void>;
  shareSeed(seed: CrawlUri): void;
  /** An effect of the visit that the frontier is about to finish. */
  applied(effect: Effect<unknown>, payload: unknown): void;
  /** A URI went back to its queue, perhaps after its request was sent. */
  gaveBack(): void;
  committed(): void;
  /** Waits while too much is unsent. */
  breathe(): Promise<void>;
  /** Waits until the other nodes can read all that has happened here so far. False if the launch stops first. */
  shared(): Promise<boolean>;
  /** After the last outcome. Throws if the launch has to stay unfinished. */
  leave(): Promise<void>;
}
