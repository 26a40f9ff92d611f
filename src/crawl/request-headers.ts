import type { CrawlUri } from './crawl-uri.js';
import { VisitKey } from './visit.js';

/** What a browser asked for, if that was no GET. The body has one character for each byte. */
export const GIVEN_REQUEST = new VisitKey<{ method: string; body: string | undefined }>('given-request');

type Headers = [name: string, value: string][];

/** Headers for this URI alone, such as those that a browser sent. They replace the crawler's own of the same name. */
export function setRequestHeaders(uri: CrawlUri, headers: Headers): void {
  if (headers.length > 0) uri.data = { ...uri.data, requestHeaders: JSON.stringify(headers) };
}

export function requestHeadersOf({ data }: CrawlUri): Headers {
  const stored = data?.requestHeaders;
  return typeof stored === 'string' ? (JSON.parse(stored) as Headers) : [];
}
