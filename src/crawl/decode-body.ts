import { brotliDecompressSync, constants, inflateRawSync, inflateSync } from 'node:zlib';
import { ChunkReader, gunzip } from '../http/index.js';
import { MAX_CONTENT_BYTES } from './recording.js';

const MOST_CODINGS = 5;
const LIMITS = { maxOutputLength: MAX_CONTENT_BYTES };
const tooLong = (): Error => new Error(`it is longer than ${MAX_CONTENT_BYTES >> 20} MiB`);

/** A reply's content, without chunking and compression. Throws if that is broken or too long, or, if it `mustEnd`, unfinished. */
export function decodeBody(body: Buffer, isChunked: boolean, contentEncoding = '', mustEnd = false): Buffer {
  if (body.length > MAX_CONTENT_BYTES) throw tooLong();
  const codings = contentEncoding.toLowerCase().split(',').slice(-MOST_CODINGS);
  const entity = isChunked ? unchunked(body, mustEnd) : body;
  return codings.reduceRight((bytes, coding) => decoded(bytes, coding.trim(), mustEnd), entity);
}

function decoded(bytes: Buffer, coding: string, mustEnd: boolean): Buffer {
  if (coding === 'br') return brotliDecompressSync(bytes, LIMITS);
  if (coding === 'deflate') return inflated(bytes, mustEnd);
  if (coding === 'zstd') throw new Error('it is compressed with zstd');
  if (!coding.endsWith('gzip')) return bytes;
  const { content, isCut } = gunzip(bytes, MAX_CONTENT_BYTES, false);
  if (isCut) throw tooLong();
  return content;
}

/** Servers send it with or without zlib's header and checksum. */
function inflated(bytes: Buffer, mustEnd: boolean): Buffer {
  const options = { ...LIMITS, finishFlush: mustEnd ? constants.Z_FINISH : constants.Z_SYNC_FLUSH };
  if ((bytes[0]! & 0x0f) !== 8) return inflateRawSync(bytes, options);
  try {
    return inflateSync(bytes, options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'Z_BUF_ERROR') throw error;
    return inflateRawSync(bytes.subarray(2), options);
  }
}

function unchunked(body: Buffer, mustEnd: boolean): Buffer {
  const reader = new ChunkReader();
  const parts: Buffer[] = [];
  reader.read(body, (start, end) => void parts.push(body.subarray(start, end)));
  if (!(mustEnd ? reader.hasAllData : reader.mayEndHere)) throw new Error(reader.fault ?? 'its last chunk is missing');
  return Buffer.concat(parts);
}
