// What main and a worker say to each other. The frequent messages are tuples, which clone fastest.
import type { MessagePort } from 'node:worker_threads';
import type { HostState, LogLevel, ServerState } from '../../crawl/index.js';
import type { PluginCode } from '../plugins/compile-plugins.js';
import type { Trial } from '../trial/trial.js';
import type { VisitResult } from './visit-result.js';

/** Places in the integers that main and a worker share. */
export const Shared = {
  Heartbeat: 0,
  ComputingToe: 1,
  ComputingProcessor: 2,
  Answered: 3,
  Pattern: 4,
  Length: 5,
} as const;

export interface WorkerSetup {
  index: number;
  /** From `memoryShareOf`. */
  memoryShare: number;
  /** From `packModel`. */
  packedModel: string;
  pluginCode: PluginCode | undefined;
  systemProperties: Record<string, string>;
  trial: Trial | undefined;
  /** A `Lease`'s memory, in a cluster. */
  lease: SharedArrayBuffer | undefined;
  shared: Int32Array;
  /** For questions that block the worker. */
  questions: MessagePort;
}

export type Dispatch = [
  toe: number,
  uriLine: string,
  queueKey: string,
  directive: number,
  precedence: number,
  host: HostState | undefined,
  server: ServerState | undefined,
  attachments: [port: number, payload: unknown][] | undefined,
];

export type ToWorker =
  | { kind: 'start'; launchId: string; scratchPrefix: string }
  | { kind: 'dispatch'; dispatches: Dispatch[] }
  | { kind: 'broadcast'; port: number; payload: unknown }
  | { kind: 'answer'; id: number; answer: unknown }
  | { kind: 'stop' };

export type Candidate = [uriLine: string, canonical: string, queueKey: string, directive: number, precedence: number];

/** Its bytes are a range of the batch's. */
export type SentEffect = [port: number, payload: unknown, start: number, end: number];

export type Outcome = [
  toe: number,
  result: VisitResult,
  effects: SentEffect[],
  candidates: Candidate[],
  companions: Companion[] | undefined,
  /** Also if the worker has filtered them out, since an outcome that has yet to be applied may stand for them. */
  hasLinks: boolean,
];

/** A URI that was fetched during the visit. Its outcome has no toe of its own. */
export type Companion = [uriLine: string, outcome: Outcome];

export interface Batch {
  kind: 'batch';
  outcomes: Outcome[];
  bytes: ArrayBuffer;
  notices: [port: number, payload: unknown][];
  /** A port, then its amount, and so on. */
  counts: number[];
}

export interface ScratchFailure {
  url: string;
  message: string;
  isFull: boolean;
  /** It was a writer's folder that failed, and not the scratch folder. */
  isOutput?: boolean;
  /** The scratch room that the visit had taken. */
  bytes: number;
}

export type ToMain =
  | Batch
  | { kind: 'ask'; id: number; port: number; question: unknown }
  | { kind: 'log'; level: LogLevel; message: string }
  /** The visit could not be completed for a full disk or a failed scratch file, and must be repeated. */
  | { kind: 'scratchFailed'; toe: number; failure: ScratchFailure }
  /** The node's lease lapsed during the visit, which must be repeated. */
  | { kind: 'lapsed'; toe: number }
  | { kind: 'started' }
  | { kind: 'stopped' };
