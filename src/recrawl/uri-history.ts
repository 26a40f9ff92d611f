import { type CrawlUri, EARLIER_HEADERS, type PastFetch } from '../crawl/index.js';
import { toSurt } from '../uri/index.js';

/** What one crawl hands on to the next about a URI. */
export interface UriHistory {
  /** Newest first. */
  fetches: PastFetch[];
  /** Those of `LASTING_HEADERS` that any reply has had. */
  headers: Record<string, string>;
  annotations: string[];
}

/** Of the last crawl's headers, these are the ones that Heritrix goes on to use. */
export const LASTING_HEADERS = ['etag', 'last-modified', 'location', 'content-location', 'refresh'];

export function historyKeyOf({ uri }: CrawlUri): string {
  return toSurt(uri.href, true);
}

/** On the worker, at the end of a visit. */
export function historyOf({ visit }: CrawlUri): UriHistory {
  const headers = { ...visit.get(EARLIER_HEADERS) };
  for (const name of LASTING_HEADERS) {
    const value = visit.responseHeaders?.get(name);
    if (value !== undefined) headers[name] = value;
  }
  const fetches = (visit.fetchHistory ?? []).map((fetch) => ({ ...fetch }));
  return { fetches, headers, annotations: [...visit.annotations] };
}
