import { type CrawlUri, type PastFetch, VisitKey } from '../crawl/index.js';
import { toSurt } from '../uri/index.js';

/** What one crawl hands on to the next about a URI. */
export interface UriHistory {
  /** Newest first. */
  fetches: PastFetch[];
  /** Those of `LASTING_HEADERS` that any reply has had. */
  headers: Record<string, string>;
  annotations: string[];
}

/** A Heritrix quirk: a header that a reply lacks keeps its value from the last crawl. These are the ones it then uses. */
export const LASTING_HEADERS = ['etag', 'last-modified', 'location', 'content-location', 'refresh'];

export const EARLIER_HEADERS = new VisitKey<Record<string, string>>('earlier-headers');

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
