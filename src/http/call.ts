import type { HttpError } from './http-error.js';
import type { ResponseHead } from './response-head.js';
import type { Route } from './route.js';

/** A limit of 0 is no limit. */
export interface Limits {
  /** For connecting, and for each silence before the head is complete. */
  idleMs: number;
  /** From the request to the end of the reply. */
  totalMs: number;
  /** For the whole reply, though the head is always kept. */
  maxBytes: number;
  bytesPerMs: number;
}

export interface Receiver {
  /** Sees the final head before any of its bytes. False leaves the body unread. */
  begin(head: ResponseHead, bodyStart: number): boolean;
  /** The reply's exact bytes, head first. They are only lent. */
  write(bytes: Buffer): void;
  /** Once this is true, the reply is cut short. */
  readonly isFull?: boolean;
}

/** One request, and what to do with its reply. */
export interface Call {
  route: Route;
  request: Buffer;
  /** Whether the request may be sent again after a failure. */
  isRepeatable: boolean;
  /** Whether to use an idle connection, and to keep this one afterwards. */
  reusesConnection: boolean;
  /** Leaves replies such as `103 Early Hints` out of what the receiver gets. */
  dropsInterimReplies?: boolean;
  limits: Limits;
  /** A shorter limit, from the head on, for a reply that states no length. */
  streamMs?: number | undefined;
  receiver: Receiver;
}

export type Ending = 'complete' | 'declined' | 'tooLong' | 'tooSlow' | 'tunnelRefused' | 'failed';

export interface Outcome {
  ending: Ending;
  /** Absent if it failed before a head was complete. */
  head?: ResponseHead | undefined;
  error?: HttpError | undefined;
  peerAddress?: string;
}
