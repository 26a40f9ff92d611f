import type { CrawlUri, Visit } from '../../crawl/index.js';
import { isoMillis, timestamp17 } from '../../java/index.js';
import { asColumn, asJsonColumn } from '../escape-text.js';
import { mimeTypeOf } from '../mime-type.js';

/** The twelve columns of crawl.log, and the JSON one if asked for. The error logs open each entry with them too. */
export function crawlLogLine(uri: CrawlUri, annotations: readonly string[], withExtraInfo: boolean): string {
  const { visit } = uri;
  return (
    `${isoMillis(Date.now())} ${String(uri.status).padStart(5)} ${sizeOf(visit).padStart(10)} ` +
    `${asColumn(uri.uri.href)} ${asColumn(uri.hopPath)} ${asColumn(uri.via?.href)} ${mimeTypeOf(visit.contentType)} ` +
    `#${String(visit.toe).padStart(3, '0')} ${fetchTimeOf(visit)} ${visit.digest ?? '-'} ` +
    `${asColumn(uri.sourceTag)} ${asColumn(annotations.join())}${withExtraInfo ? ` ${asJsonColumn(visit.extraInfo ?? {})}` : ''}\n`
  );
}

/** The visit's own annotations and, for a URI that needed several attempts, their number. */
export function finalAnnotations({ attempts, visit: { annotations } }: CrawlUri): readonly string[] {
  return attempts < 2 || annotations.includes(`${attempts}t`) ? annotations : [...annotations, `${attempts}t`];
}

function sizeOf({ httpMethod, contentLength, contentSize }: Visit): string {
  if (httpMethod !== undefined && contentLength >= 0) return String(contentLength);
  return contentSize > 0 ? String(contentSize) : '-';
}

function fetchTimeOf({ fetchBegan, fetchCompleted }: Visit): string {
  return fetchCompleted > 0 ? `${timestamp17(fetchBegan)}+${fetchCompleted - fetchBegan}` : '-';
}
