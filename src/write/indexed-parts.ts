import type { CrawlUri } from '../crawl/index.js';
import { postedQueryOf, type IndexedCapture, type WarcRecord } from '../warc/index.js';
import { isHttp } from './record-parts.js';

/** What a worker knows of a line of the index. The offset counts from the first record of the visit. */
export type IndexedPart = Omit<IndexedCapture, 'filename'>;

export function indexedParts(uri: CrawlUri, records: readonly WarcRecord[], sizes: readonly number[]): IndexedPart[] {
  let end = 0;
  return records.flatMap(({ type, targetUri, date, headers, block }, at) => {
    const [offset, length] = [end, sizes[at]!];
    end += length;
    if (!isHttp(uri) || targetUri !== uri.uri.href || (type !== 'response' && type !== 'revisit')) return [];
    const digest = headers.find(([name]) => name === 'WARC-Payload-Digest')?.[1];
    const contentType = uri.visit.responseHeaders?.get('content-type');
    return {
      url: targetUri,
      date,
      isRevisit: type === 'revisit',
      contentType,
      status: block === '' ? undefined : uri.status,
      digest,
      length,
      offset,
      posted: uri.visit.recording && postedQueryOf(uri.visit.recording.request),
    };
  });
}
