// What fetchers and history beans leave on a visit for the WARC writers.
import type { Framing } from './framing.js';
import { VisitKey } from './visit.js';

/** Further headers for the response record. */
export const WARC_RESPONSE_HEADERS = new VisitKey<[name: string, value: string][]>('warc-response-headers');
export const FTP_CONTROL_CONVERSATION = new VisitKey<string>('ftp-control-conversation');
export const FTP_FETCH_STATUS = new VisitKey<string>('ftp-fetch-status');

/** The first capture of some content. */
export interface OriginalCapture {
  url: string;
  /** As in its WARC-Date. */
  date: string;
  recordId?: string;
  framing?: Framing;
  /** How often the content has been written, revisit records included. */
  count: number;
}

/** Present once the content's digest has been looked up. A writer fills in `original` or counts a revisit. */
export const DIGEST_HISTORY = new VisitKey<{ original: OriginalCapture | undefined }>('content-digest-history');

/** An earlier step has dealt with this robots.txt. */
export const ROBOTS_NOTED = new VisitKey<true>('robots-noted');
