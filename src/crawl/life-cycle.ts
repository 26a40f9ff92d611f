import type { EventEmitter } from 'node:events';
import type { State } from '../store/index.js';
import type { CrawlUri } from './crawl-uri.js';
import type { Disposition } from './status.js';

/** The hooks that any bean may have. Beans start in the container's order and stop in the reverse. */
export interface LifeCycle {
  /** Looks for what would spoil a launch, such as a missing file, before anything is written. It writes nothing. */
  checkBeforeLaunch?(
    report: (message: string, settingName?: string) => void,
    systemProperties: MainContext['systemProperties'],
  ): void;
  /** For `check`: tells of the lines of its files that a launch would pass over. It writes nothing. */
  reviewInputs?(warn: (message: string) => void): void;
  startOnMain?(main: MainContext): void | Promise<void>;
  /** The launch's state is about to be saved as a checkpoint. */
  checkpointOnMain?(): void;
  /** After the last outcome, while every bean is still running. */
  beforeStopOnMain?(): void | Promise<void>;
  /** After the last outcome. State and files are committed once more afterwards. */
  stopOnMain?(): void | Promise<void>;
  startOnWorker?(worker: WorkerContext): void | Promise<void>;
  stopOnWorker?(): void | Promise<void>;
}

export const CRAWL_STATES = [
  'NASCENT',
  'PREPARING',
  'RUNNING',
  'EMPTY',
  'PAUSING',
  'PAUSED',
  'STOPPING',
  'FINISHED',
] as const;
export type CrawlState = (typeof CRAWL_STATES)[number];

/** In the words that logs and reports show, and that tools parse. */
export const CrawlStatus = {
  Created: 'Created',
  Preparing: 'Preparing',
  Running: 'Running',
  WaitingForPause: 'Pausing - Waiting for threads to finish',
  Paused: 'Paused',
  Finished: 'Finished',
  Aborted: 'Finished - Ended by operator',
  Abnormal: 'Finished - Abnormal exit from crawling',
  TimeLimit: 'Finished - Timelimit hit',
  DataLimit: 'Finished - Maximum amount of data limit hit',
  DocumentLimit: 'Finished - Maximum number of documents limit hit',
  WriteLimit: 'Finished - Maximum bytes written',
} as const;
export type CrawlStatus = (typeof CrawlStatus)[keyof typeof CrawlStatus];

/** By the names of Heritrix's constants. */
export const CRAWL_STATUSES: ReadonlyMap<string, CrawlStatus> = new Map([
  ['CREATED', CrawlStatus.Created],
  ['PREPARING', CrawlStatus.Preparing],
  ['RUNNING', CrawlStatus.Running],
  ['WAITING_FOR_PAUSE', CrawlStatus.WaitingForPause],
  ['PAUSED', CrawlStatus.Paused],
  ['FINISHED', CrawlStatus.Finished],
  ['ABORTED', CrawlStatus.Aborted],
  ['FINISHED_ABNORMAL', CrawlStatus.Abnormal],
  ['FINISHED_TIME_LIMIT', CrawlStatus.TimeLimit],
  ['FINISHED_DATA_LIMIT', CrawlStatus.DataLimit],
  ['FINISHED_DOCUMENT_LIMIT', CrawlStatus.DocumentLimit],
  ['FINISHED_WRITE_LIMIT', CrawlStatus.WriteLimit],
]);

export const constantOf = (status: CrawlStatus): string => [...CRAWL_STATUSES].find(([, each]) => each === status)![0];

export interface ToeActivity {
  toe: number;
  worker: number;
  uri: CrawlUri;
  since: number;
}

export interface CrawlControl {
  readonly state: CrawlState;
  /** Why the crawl is ending or has ended. */
  readonly exitStatus: CrawlStatus;
  /** The state alone does not tell, since a crawl that runs empty ends in EMPTY. */
  readonly isStopping: boolean;
  /** The launch is interrupted, and long work at its end is to be left to the next run. */
  readonly isHurried: boolean;
  readonly busyToes: number;
  activity(): ToeActivity[];
  pause(): void;
  resume(): void;
  /** No further URI is started; those in progress are finished. */
  stop(status: CrawlStatus): void;
}

/** Listeners run at once, so what they write joins the same commit. */
export interface CrawlEvents {
  /** FINISHED comes after every bean's `stopOnMain`; files that are still open can take a last line. */
  stateChanged: [state: CrawlState, status: CrawlStatus];
  /** After the frontier has counted the visit. */
  uriDone: [uri: CrawlUri, disposition: Disposition];
  /** A URI was never visited, and is logged because the crawl ends. */
  uriLeft: [uri: CrawlUri];
  /** A seed is about to be scheduled. A continued launch may repeat one, as it knows only how many it has queued. */
  seedAdded: [seed: CrawlUri, mayBeRepeated?: boolean];
}

/**
 * A file whose length is committed with the state, so that recovery can cut it back. Calls only buffer: the committer
 * writes in order, soon after.
 */
export interface OutputFile {
  readonly path: string;
  /** Bytes appended so far, written or not. */
  readonly length: number;
  append(data: string | Uint8Array): void;
  /** Appends a scratch file of that length, then deletes it. */
  appendScratch(path: string, length: number): void;
  /** With `finalPath`, the file is renamed once it is committed whole. Files left open are closed when the launch ends. */
  close(finalPath?: string): void;
}

export interface OutputOptions {
  /** Each commit appends a member, and `length` lags. */
  gzip?: boolean;
  /** It starts anew at each checkpoint, and when others take it away. */
  isLog?: boolean;
}

export interface OutputFiles {
  /** Creates the file and its folder, or continues it. Beans that name one path share the file. */
  open(path: string, options?: OutputOptions): OutputFile;
  /** Whether a file has the name, though it may have been opened since the last commit. */
  isTaken(path: string): boolean;
  /** The file, if this launch was writing it when it was cut off. An `.open` one that no bean takes at its start is closed. */
  reopen(path: string): OutputFile | undefined;
}

export interface MainContext {
  readonly launchId: string;
  readonly jobDir: string;
  /** From `-Dname=value`. */
  readonly systemProperties: Readonly<Record<string, string>>;
  /** True if this process continues an unfinished launch, so that `state` holds what was last committed. */
  readonly resumed: boolean;
  /** The launch's state. Whatever must survive a crash, or grows with the crawl, belongs here. */
  readonly state: State;
  readonly files: OutputFiles;
  readonly events: EventEmitter<CrawlEvents>;
  readonly control: CrawlControl;
  /** Whether the launch is ending because of a signal, and will be continued. */
  isInterrupted(): boolean;
  /** Whether a launch from a checkpoint has gone back behind what was fetched at this time. */
  isUndone(time: number): boolean;
  /** The state in a `BdbModule`'s folder that outlives the launch. Its changes are committed with the launch's. */
  lastingState(folder: string): Promise<State>;
  /** Queues a URI that has passed the candidate chain, unless it is blocked. A seed widens the scope of all nodes. */
  queueLink(link: CrawlUri): void;
  /** Settles once everything so far is durable. After the launch has failed, neither this nor `breathe` does. */
  commit(): Promise<void>;
  /** In a cluster, waits until Kafka has what was committed. False if the launch stops first. */
  shared(): Promise<boolean>;
  /** Await it often in a long job that writes state: it lets commits happen and waits while too much is pending. */
  breathe(): Promise<void>;
  /** The same for a long job that only reads: a checkpoint may close the store during any other wait. */
  readable(): Promise<void>;
  /** Runs a task every so often, from the crawl's start to its end. A task that throws raises an alert. */
  every(milliseconds: number, task: () => void | Promise<void>, firstAfter?: number): void;
  /** A line of job.log; a warning or worse is also an alert, and shown to the operator. */
  log(level: LogLevel, message: string): void;
}

export type LogLevel = 'INFO' | 'WARNING' | 'SEVERE';

export interface WorkerContext {
  readonly index: number;
  /** From `-Dname=value`. */
  readonly systemProperties: Readonly<Record<string, string>>;
  /** A new file name in the job's scratch folder. */
  scratchPath(): string;
  /** How much of a reply is held in memory before it goes to a scratch file. */
  readonly recordingMemoryBytes: number;
  /** In a cluster: aborts when the node must leave the network. Its own sockets are closed for it; a child program's are not. */
  leaseSignal?(): AbortSignal | undefined;
  log(level: LogLevel, message: string): void;
}
