import type { CrawlUri } from './crawl-uri.js';
import { textOfDatum } from './uri-data.js';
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
  if (headers.length > 0) uri.data = { ...uri.data, customHttpRequestHeaders: { map: headers } };
}

export function requestHeadersOf(uri: CrawlUri): Headers {
  const custom = uri.datum('customHttpRequestHeaders') ?? undefined;
  // Stored state may hold them as text.
  const stored = uri.data?.requestHeaders;
  if (custom === undefined) return typeof stored === 'string' ? (JSON.parse(stored) as Headers) : [];
  if (typeof custom !== 'object' || !('map' in custom)) throw new Error('the data customHttpRequestHeaders is no map');
  return custom.map.map(([name, value]) => [textOfDatum(name) ?? '', textOfDatum(value) ?? '']);
}
