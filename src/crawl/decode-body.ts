import { brotliDecompressSync, constants, inflateRawSync } from 'node:zlib';
import { ChunkReader, gunzip } from '../http/index.js';
import { MAX_CONTENT_BYTES } from './recording.js';

/** A reply's content, without chunking and compression. Throws if that is broken or too long, or, if it `mustEnd`, unfinished. */
export function decodeBody(body: Buffer, isChunked: boolean, contentEncoding = '', mustEnd = false): Buffer {
  const tooLong = () => new Error(`it is longer than ${MAX_CONTENT_BYTES >> 20} MiB`);
  if (body.length > MAX_CONTENT_BYTES) throw tooLong();
  const entity = isChunked ? unchunked(body, mustEnd) : body;
  const coding = contentEncoding.trim().toLowerCase();
  const limits = { maxOutputLength: MAX_CONTENT_BYTES };
  if (coding === 'br') return brotliDecompressSync(entity, limits);
  if (coding === 'deflate') {
    // Servers send it with or without zlib's header and checksum.
    const deflated = (entity[0]! & 0x0f) === 8 ? entity.subarray(2) : entity;
    return inflateRawSync(deflated, { ...limits, finishFlush: mustEnd ? constants.Z_FINISH : constants.Z_SYNC_FLUSH });
  }
  if (coding === 'zstd') throw new Error('it is compressed with zstd');
  if (!coding.endsWith('gzip')) return entity;
  const { content, isCut } = gunzip(entity, MAX_CONTENT_BYTES, false);
  if (isCut) throw tooLong();
  return content;
}

function unchunked(body: Buffer, mustEnd: boolean): Buffer {
  const reader = new ChunkReader();
  const parts: Buffer[] = [];
  reader.read(body, (start, end) => void parts.push(body.subarray(start, end)));
  if (!(mustEnd ? reader.hasAllData : reader.mayEndHere)) throw new Error(reader.fault ?? 'its last chunk is missing');
  return Buffer.concat(parts);
}
