import { indexKeyOf } from './index-key.js';
import type { PostedQuery } from './posted-query.js';

export interface IndexedCapture {
  url: string;
  /** Milliseconds since 1970. */
  date: number;
  isRevisit: boolean;
  contentType: string | undefined;
  status: number | undefined;
  digest: string | undefined;
  length: number;
  offset: number;
  filename: string;
  posted?: PostedQuery;
}

/** A line of an index, as Webrecorder's tools write it. */
export function cdxjLine({
  url,
  date,
  isRevisit,
  contentType,
  status,
  digest,
  length,
  offset,
  filename,
  posted,
}: IndexedCapture): string {
  const mime = isRevisit ? 'warc/revisit' : contentType?.split(/[; ]/, 1)[0];
  const fields = Object.entries({ url, mime, status, digest, length, offset, filename }).filter(
    ([, value]) => value !== undefined && value !== '',
  );
  if (posted) fields.push(['requestBody', posted.requestBody], ['method', posted.method]);
  const query = posted && [`__wb_method=${posted.method}`, posted.requestBody].filter(Boolean).join('&');
  const key = indexKeyOf(query === undefined ? url : `${url}${url.includes('?') ? '&' : '?'}${query}`);
  const json = fields.map(([name, value]) => `"${name}": ${JSON.stringify(String(value))}`).join(', ');
  const ascii = json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `${key} ${new Date(date).toISOString().replace(/\D/g, '').slice(0, 14)} {${ascii}}`;
}
