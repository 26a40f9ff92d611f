import { basename } from 'node:path';
import type { StoredRecord } from '../../warc/index.js';
import { CaptureError, type Capture } from './capture.js';

const MAX_HEAD_BYTES = 64 * 1024;

const unbracketed = (text: string | undefined): string | undefined => text?.replace(/^<(.*)>$/, '$1');

/** Nothing for a record of another type. It reads the block to its end, so a torn record is never a capture. */
export async function captureOfRecord(record: StoredRecord, path: string): Promise<Capture | undefined> {
  const type = record.header('WARC-Type');
  if (type !== 'response' && type !== 'resource' && type !== 'revisit') return undefined;
  let start = '';
  for await (const piece of record.block()) start += piece.toString('latin1', 0, MAX_HEAD_BYTES - start.length);

  const url = unbracketed(record.header('WARC-Target-URI'));
  if (!url) throw new CaptureError('it has no WARC-Target-URI');
  const time = Date.parse(record.header('WARC-Date')!);
  if (Number.isNaN(time)) throw new CaptureError('its WARC-Date is no date');
  const isRevisit = type === 'revisit';
  const { status, headers, length } = readHead(type === 'resource' ? '' : start);
  const isNotModified = record.header('WARC-Profile')?.endsWith('server-not-modified') === true;
  for (const name of ['etag', 'last-modified']) {
    const value = record.header(`WARC-${name}`);
    if (value !== undefined && !headers.has(name)) headers.set(name, value);
  }
  const statedLength = isNotModified ? undefined : Number(headers.get('content-length')) || undefined;
  const originalTime = Date.parse(record.header('WARC-Refers-To-Date') ?? '');
  const original = {
    url: unbracketed(record.header('WARC-Refers-To-Target-URI')) ?? url,
    time: originalTime,
    recordId: unbracketed(record.header('WARC-Refers-To')),
  };
  return {
    url,
    time,
    status: status ?? (isNotModified ? 304 : 200),
    digest:
      record.header('WARC-Payload-Digest') ?? (type === 'resource' ? record.header('WARC-Block-Digest') : undefined),
    file: basename(path, '.open'),
    isRevisit,
    original: isRevisit && !Number.isNaN(originalTime) ? original : undefined,
    recordId: unbracketed(record.header('WARC-Record-ID')),
    headers,
    contentLength: isRevisit ? statedLength : Number(record.header('Content-Length')) - length,
  };
}

function readHead(text: string): { status?: number; headers: Map<string, string>; length: number } {
  const headers = new Map<string, string>();
  const status = /^HTTP\/\S+ +(\d{3})/.exec(text)?.[1];
  const end = /\n\r?\n/.exec(text);
  if (status === undefined || end === null) return { headers, length: 0 };
  for (const line of text.slice(0, end.index).split('\n').slice(1)) {
    const colon = line.indexOf(':');
    const value = line.slice(colon + 1).trim();
    if (colon > 0 && !/[\0\r]/.test(value)) headers.set(line.slice(0, colon).toLowerCase(), value);
  }
  return { status: Number(status), headers, length: end.index + end[0].length };
}
