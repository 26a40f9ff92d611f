import type { CrawlUri } from './crawl-uri.js';
import { VisitKey } from './visit.js';

type Headers = [name: string, value: string][];

/** What our browser asks for. */
export interface GivenRequest {
  method: string;
  /** Without the cookies. They replace the crawler's own of the same name. */
  headers: Headers;
  cookies: string | undefined;
  /** Whether the crawl's cookies and credentials are added. */
  logsIn: boolean;
  /** One character for each byte. */
  body: string | undefined;
  /** A reply that states no length is cut after this time, since it may be a stream without an end. */
  streamMs: number;
}

export const GIVEN_REQUEST = new VisitKey<GivenRequest>('given-request');

/** Headers for this URI alone, such as those that a browser service reports. They replace the crawler's own of the same name. */
export function setRequestHeaders(uri: CrawlUri, headers: Headers): void {
  if (headers.length > 0) uri.data = { ...uri.data, requestHeaders: JSON.stringify(headers) };
}

export function requestHeadersOf({ data }: CrawlUri): Headers {
  const stored = data?.requestHeaders;
  return typeof stored === 'string' ? (JSON.parse(stored) as Headers) : [];
}
