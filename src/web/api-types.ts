// The answers of the typed calls. The console shares this file, so it imports nothing.

export interface Progress {
  elapsedMs: number;
  discovered: number;
  queued: number;
  future: number;
  succeeded: number;
  failed: number;
  disregarded: number;
  bytes: number;
  busyToes: number;
  alerts: number;
  /** How many replies had each status. */
  statusCodes: Record<string, number>;
}

export interface Sample extends Pick<Progress, 'succeeded' | 'queued' | 'bytes' | 'statusCodes'> {
  /** Milliseconds since 1970. */
  time: number;
}

export interface JobSummary {
  name: string;
  /** As Heritrix words it, such as `Active: PAUSED`. */
  status: string;
  state?: string;
  actions: string[];
  isProfile: boolean;
  /** Its last launch was cut off, and the next continues it. */
  isResumable: boolean;
  isWaitingForDisk?: boolean;
  lastLaunch?: string;
  progress?: Progress;
}

export interface JobDetails extends JobSummary {
  config: string;
  checkpoints: string[];
  reports: string[];
  warcs: { name: string; bytes: number; url: string }[];
  warcsFault?: string;
  jobLog: string[];
  blocks: string[];
  history: Sample[];
}

export interface HostRow {
  host: string;
  uris: number;
  bytes: number;
  remaining: number;
  failures: number;
  robotsDenials: number;
}

export interface SeedRow {
  seed: string;
  /** 0 while it waits. */
  status: number;
  redirect?: string;
}

export interface Rows<Row> {
  rows: Row[];
  /** Not everything was looked at. */
  isPartial: boolean;
}

export interface Outcome {
  message: string;
  count?: number;
}
