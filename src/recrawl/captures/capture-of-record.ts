import { basename } from 'node:path';
import type { StoredRecord } from '../../warc/index.js';
import { CaptureError, type Capture } from './capture.js';
import { readStoredHead, type StoredHead } from './stored-head.js';

type BodyTaker = (piece: Buffer, headers: ReadonlyMap<string, string>) => void;

const MAX_HEAD_BYTES = 64 * 1024;

const unbracketed = (text: string | undefined): string | undefined => text?.replace(/^<(.*)>$/, '$1');

/** Nothing for a record of another type. It reads the block to its end, so a torn record is never a capture. */
export async function captureOfRecord(
  record: StoredRecord,
  path: string,
  takeBody?: BodyTaker,
): Promise<Capture | undefined> {
  const type = record.header('WARC-Type');
  if (type !== 'response' && type !== 'resource' && type !== 'revisit') return undefined;
  const url = unbracketed(record.header('WARC-Target-URI'));
  const { status, headers, length } = await readBlock(
    record,
    type !== 'resource' && /^http/i.test(url ?? ''),
    takeBody,
  );

  if (!url) throw new CaptureError('it has no WARC-Target-URI');
  const time = Date.parse(record.header('WARC-Date')!);
  if (Number.isNaN(time)) throw new CaptureError('its WARC-Date is no date');
  const isRevisit = type === 'revisit';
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

async function readBlock(record: StoredRecord, hasHead: boolean, takeBody: BodyTaker | undefined): Promise<StoredHead> {
  let start = '';
  let head: StoredHead | undefined;
  const closeStart = (): StoredHead => {
    const read = readStoredHead(hasHead ? start : '');
    takeBody?.(Buffer.from(start.slice(read.length), 'latin1'), read.headers);
    return read;
  };
  for await (const piece of record.block()) {
    const room = MAX_HEAD_BYTES - start.length;
    start += piece.toString('latin1', 0, room);
    if (piece.length <= room) continue;
    head ??= closeStart();
    takeBody?.(piece.subarray(room), head.headers);
  }
  return head ?? closeStart();
}
