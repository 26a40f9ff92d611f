import type { Uri } from '../uri/index.js';
import type { CrawlUri } from './crawl-uri.js';
import type { Framing } from './framing.js';
import { UNIMPROVED, type Improved } from './improvements.js';
import { Outlinks } from './outlinks.js';
import type { PendingEffect } from './ports.js';
import type { Recording } from './recording.js';
import type { HostState, ServerState } from './server-records.js';
import type { UriData } from './uri-data.js';

/** An error as the logs show it. `name` is the Java exception that Heritrix logs for the same event, where it has one. */
export interface Failure {
  name: string;
  message: string;
  stack?: string;
}

/** Why a capture need not be stored again. */
export interface Revisit {
  kind: 'notModified' | 'identicalDigest' | 'other';
  /** The WARC-Profile. */
  profile: string;
  /** Further WARC headers of the revisit record, in order. */
  headers: [name: string, value: string][];
}

/** What is remembered of an earlier fetch of the same URI. */
export interface PastFetch {
  status: number;
  fetchBegan: number;
  digest?: string;
  etag?: string;
  lastModified?: string;
  referenceLength?: number;
  /** Of the capture that holds the content. */
  framing?: Framing;
  /** Only an import notes it. */
  recordType?: 'revisit';
  /** The name of the file that holds the capture. Empty if it was written in this visit: only main knows the name. */
  writeTag?: string;
}

/** A typed place on a visit for what only a few beans share. Declare one as a constant. */
export class VisitKey<T> {
  declare readonly type: T;
  constructor(readonly name: string) {}
}

/** The bytes of the body that an HTTP fetch had got when it failed. */
export const LENGTH_BEFORE_FAILURE = new VisitKey<number>('length-before-failure');

/** Of the last crawl's reply. */
export const EARLIER_HEADERS = new VisitKey<Record<string, string>>('earlier-headers');

/** The heritable data as a script has left it, if that has changed it. */
export const EDITED_INHERITANCE = new VisitKey<UriData>('edited-inheritance');

/** The content of the last robots meta tag that was read. */
export const META_ROBOTS = new VisitKey<string>('meta-robots');

/** One attempt to process a URI. */
export class Visit {
  // The first group goes to main with the outcome.

  toe = 0;
  /** Set once a request was tried. */
  httpMethod: string | undefined = undefined;
  /** Milliseconds since 1970, or 0 if no fetch was tried. */
  fetchBegan = 0;
  fetchCompleted = 0;
  /** The whole Content-Type header. */
  contentType = 'unknown';
  /** Bytes recorded, the head included; negative if unknown. */
  contentSize = -1;
  /** Bytes of the body as it was sent. */
  contentLength = 0;
  /** With its scheme: `sha1:BASE32`. */
  digest: string | undefined = undefined;
  revisit: Revisit | undefined = undefined;
  /** Kept across retries. Add to them with `annotate`. */
  annotations: string[] = [];
  /** The JSON column of crawl.log. */
  extraInfo: Record<string, unknown> | undefined = undefined;
  nonFatalFailures: Failure[] | undefined = undefined;
  runtimeFailure: Failure | undefined = undefined;
  /** On main, for a seed: the link from its `Location` header, unless a processor has removed that. */
  redirectTarget: string | undefined = undefined;
  /** A credential for HTTP authentication is attached, so a 401 is retried. */
  hasHttpCredential = false;
  /** Newest first. It goes to main only if the URI may be visited again, and then stays with it. */
  fetchHistory: PastFetch[] | undefined = undefined;
  /** Negative until the disposition processor sets it. */
  politenessDelayMs = -1;
  retireQueue = false;
  /** If not 0, the URI is tried again after this time, while it has attempts left. */
  retryAfterMs = 0;
  /** Its failure is not worth another attempt. */
  isHopeless = false;
  /** When to queue the URI again, or 0. */
  rescheduleAt = 0;
  /** The response and resource records that were written, and the bytes of their blocks. */
  warcNovelRecords = 0;
  warcNovelBytes = 0;

  // The rest stays on its thread.

  /** Snapshots from the time of dispatch; change them through the server cache. Absent if the URI has none. */
  host: HostState | undefined = undefined;
  server: ServerState | undefined = undefined;
  improved: Improved = UNIMPROVED;
  /** Other URIs that were fetched for this one. They are logged and committed with it. */
  companions: CrawlUri[] | undefined = undefined;
  serverAddress: string | undefined = undefined;
  recording: Recording | undefined = undefined;
  /** By lower-case name; of a repeated header, the last. */
  responseHeaders: ReadonlyMap<string, string> | undefined = undefined;
  /** From a `<base>` element. */
  base: Uri | undefined = undefined;
  readonly outlinks = new Outlinks();
  /** An extractor has dealt with the content. */
  linksExtracted = false;
  /** What a deferred URI waits for. The frontier sets it on main's copy too. */
  prerequisite: CrawlUri | undefined = undefined;
  /** Prepared candidates for main to schedule, in order. One that `isSeed` is added as a seed. */
  readonly accepted: CrawlUri[] = [];
  /** The seeds among them. They are part of the scope for the page's later links already. */
  newSeeds: CrawlUri[] | undefined = undefined;
  readonly effects: PendingEffect[] = [];
  #extras: Map<object, unknown> | undefined = undefined;

  /** Heritrix quirk: a header that the reply lacks keeps its value from the last crawl. */
  takeResponseHeaders(headers: ReadonlyMap<string, string>): void {
    const earlier = this.get(EARLIER_HEADERS);
    this.responseHeaders = earlier ? new Map([...Object.entries(earlier), ...headers]) : headers;
  }

  annotate(note: string): void {
    if (!this.annotations.includes(note)) this.annotations.push(note);
  }

  addExtraInfo(name: string, value: unknown): void {
    (this.extraInfo ??= {})[name] = typeof value === 'bigint' ? Number(value) : value;
  }

  addNonFatalFailure(failure: Failure): void {
    (this.nonFatalFailures ??= []).push(failure);
  }

  get<T>(key: VisitKey<T>): T | undefined {
    return this.#extras?.get(key) as T | undefined;
  }

  set<T>(key: VisitKey<T>, value: T): void {
    (this.#extras ??= new Map()).set(key, value);
  }
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof Error)) return { name: 'Error', message: String(error) };
  return { name: error.name, message: error.message, stack: error.stack };
}
