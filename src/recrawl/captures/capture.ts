/** A fetch that an archive's WARC or index records. */
export interface Capture {
  url: string;
  /** Milliseconds since 1970. */
  time: number;
  status: number;
  /** As written: with or without its algorithm, in base 32 or hexadecimal. */
  digest: string | undefined;
  /** The name of the WARC file. */
  file: string;
  /** A revisit record does not hold the content, but may say which record does. */
  isRevisit: boolean;
  original?: { url: string; time: number; recordId?: string };
  recordId?: string;
  /** The reply's, with names in lower case. */
  headers?: Map<string, string>;
  contentLength?: number;
}

/** A line or record that cannot be understood. The reader adds where it is. */
export class CaptureError extends Error {
  override readonly name = 'CaptureError';
}
