import type { Origin } from '../refusal.js';
import type { JobStatus } from './job-status.js';
import type { JobCalls } from './job-calls.js';

export type CallName = keyof JobCalls;

export interface CallMessage {
  id: number;
  name: CallName;
  args: unknown[];
}

/** Every message brings the status, so that it is fresh when a call's answer is. */
export interface JobMessage {
  status: JobStatus | undefined;
  answer?: { id: number; value?: unknown; failure?: [statusCode: number, message: string, origin?: Origin] };
}
