import { indexKeyOf } from './index-key.js';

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
}: IndexedCapture): string {
  const mime = isRevisit ? 'warc/revisit' : contentType?.split(/[; ]/, 1)[0];
  const fields = Object.entries({ url, mime, status, digest, length, offset, filename }).filter(
    ([, value]) => value !== undefined && value !== '',
  );
  const json = fields.map(([name, value]) => `"${name}": ${JSON.stringify(String(value))}`).join(', ');
  const ascii = json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `${indexKeyOf(url)} ${new Date(date).toISOString().replace(/\D/g, '').slice(0, 14)} {${ascii}}`;
}
