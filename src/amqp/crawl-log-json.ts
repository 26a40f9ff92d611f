import { hostKeyOf, type CrawlUri } from '../crawl/index.js';
import { isoMillis, timestamp17, urlEncode } from '../java/index.js';
import { mimeTypeOf } from '../report/index.js';

export function hostFieldOf({ uri }: CrawlUri): string | null {
  const host = hostKeyOf(uri);
  return host === undefined ? null : host.endsWith(':') ? host : urlEncode(host);
}

/** A line of crawl.log as the object that Heritrix's feeds send. On main, which knows the record's file and offset. */
export function crawlLogJson(uri: CrawlUri, extraFields: Iterable<[string, string]> = []): object {
  const { visit } = uri;
  const { fetchBegan, fetchCompleted } = visit;
  const { contentSize, warcFilename = null, warcFileOffset = null, ...extraInfo } = visit.extraInfo ?? {};
  return {
    timestamp: isoMillis(Date.now()),
    ...Object.fromEntries(extraFields),
    content_length: visit.httpMethod !== undefined && visit.contentLength >= 0 ? visit.contentLength : null,
    size: visit.contentSize > 0 ? visit.contentSize : null,
    status_code: uri.status,
    url: uri.uri.href,
    hop_path: uri.hopPath,
    via: uri.via?.href ?? '',
    mimetype: mimeTypeOf(visit.contentType),
    thread: visit.toe,
    start_time_plus_duration: fetchCompleted > 0 ? `${timestamp17(fetchBegan)}+${fetchCompleted - fetchBegan}` : null,
    content_digest: visit.digest ?? null,
    seed: uri.sourceTag ?? null,
    host: hostFieldOf(uri),
    annotations: visit.annotations.join(),
    warc_filename: warcFilename,
    warc_offset: warcFileOffset,
    extra_info: extraInfo,
  };
}
