import { brotliDecompressSync, constants, inflateRawSync, inflateSync } from 'node:zlib';
import { ChunkReader, gunzip } from '../http/index.js';
import { MAX_CONTENT_BYTES } from './recording.js';

/** A reply's content, without chunking and compression. Throws if that is broken or too long. */
export function decodeBody(body: Buffer, isChunked: boolean, contentEncoding = ''): Buffer {
  const tooLong = () => new Error(`it is longer than ${MAX_CONTENT_BYTES >> 20} MiB`);
  if (body.length > MAX_CONTENT_BYTES) throw tooLong();
  const entity = isChunked ? unchunked(body) : body;
  const coding = contentEncoding.trim().toLowerCase();
  const limits = { maxOutputLength: MAX_CONTENT_BYTES };
  if (coding === 'br') return brotliDecompressSync(entity, limits);
  if (coding === 'deflate') {
    // Servers send it with or without its zlib header.
    const inflate = (entity[0]! & 0x0f) === 8 ? inflateSync : inflateRawSync;
    return inflate(entity, { ...limits, finishFlush: constants.Z_SYNC_FLUSH });
  }
  if (coding === 'zstd') throw new Error('it is compressed with zstd');
  if (!coding.endsWith('gzip')) return entity;
  const { content, isCut } = gunzip(entity, MAX_CONTENT_BYTES, false);
  if (isCut) throw tooLong();
  return content;
}

function unchunked(body: Buffer): Buffer {
  const reader = new ChunkReader();
  const parts: Buffer[] = [];
  reader.read(body, (start, end) => void parts.push(body.subarray(start, end)));
  if (!reader.mayEndHere) throw new Error(reader.fault ?? 'its last chunk is missing');
  return Buffer.concat(parts);
}
