import { createHash } from 'node:crypto';
import { base32 } from '../java/index.js';
import { piecesOf } from './record-encoder.js';
import type { Header, WarcRecord } from './warc-record.js';

/** The record with that version's names for revisit profiles, and with a digest of its block. */
export function asWarc11(record: WarcRecord): WarcRecord {
  const digest = createHash('sha1');
  for (const piece of piecesOf(record)) digest.update(piece);
  const headers = record.headers.map(([name, value]): Header => [
    name,
    name === 'WARC-Profile' ? value.replace('/1.0/', '/1.1/') : value,
  ]);
  return { ...record, version: '1.1', headers: [...headers, ['WARC-Block-Digest', `sha1:${base32(digest.digest())}`]] };
}
