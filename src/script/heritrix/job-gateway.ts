import type { Overlay } from '../../container/index.js';

/** Names an object of the job alike on every thread. A bean's id is its place in the container. */
export type Address =
  { kind: 'context' | 'job' } | { kind: 'bean' | 'prefixes'; id: number } | { kind: 'sheet'; name: string };

export interface JobReference {
  is: 'object';
  address: Address;
  /** Its class, then that one's ancestors. */
  classNames: string[];
  methods: string[];
}

/** A value that can pass between threads. */
export type Portable =
  | null
  | boolean
  | number
  | string
  | Portable[]
  | Map<string, Portable>
  | JobReference
  | { is: 'real'; value: number }
  /** Thousands of texts cross between threads far sooner than as many objects. */
  | { is: 'patterns'; texts: string[] }
  | { is: 'pattern' | 'constant' | 'file'; text: string };

export interface JobCall {
  address: Address;
  /**
   * Heritrix's name for it; or `addTo`, with the name of a list setting and the new items; or `mergeInto`, with the name
   * of a list or map and the script's copy of it before and after a change, and the change's `place` if it has one.
   */
  method: string;
  args: Portable[];
}

export type JobReply = { value: Portable } | { failure: [javaName: string, reason: string] };

/** A script's way to the beans of its job. A call blocks until it has been carried out. */
export interface JobGateway {
  call(call: JobCall, overlay?: Overlay): JobReply;
}

/** The methods of the job's objects, other than getters and setters. */
export const JOB_METHODS = [
  ...['containsBean', 'requestCrawlPause', 'requestCrawlResume', 'requestCrawlStop', 'requestCrawlCheckpoint'],
  ...['hasApplicationContext', 'hasStarted', 'uriTotalsReport', 'uriTotalsReportData'],
  ...['deleteURIs', 'queuedURIs', 'reconsiderRetiredQueues', 'forceWakeQueues', 'seedLine', 'nonseedLine'],
  ...['allQueuesReportTo', 'allNonemptyReportTo', 'reportTo', 'discoveredUriCount', 'queuedUriCount', 'futureUriCount'],
  ...['finishedUriCount', 'succeededFetchCount', 'failedFetchCount', 'disregardedUriCount'],
  ...['putSheetOverlay', 'removeSheetOverlay', 'addSurtAssociation', 'removeSurtAssociation'],
  ...['considerAsAddDirective', 'addFromPlain', 'containsPrefixOf', 'contains', 'add', 'size', 'toList', 'prime'],
] as const;

/**
 * Behind `appCtx.data`, whose keys and values are text here, with null for none. `putData` takes a key and a value;
 * `swapData` takes between them the value that it may replace. Both give the value that they found.
 */
export type DataMethod = 'dataSize' | 'getData' | 'dataAt' | 'putData' | 'swapData';

export type JobMethod = (typeof JOB_METHODS)[number] | DataMethod | `${'get' | 'set' | 'is'}${string}`;
