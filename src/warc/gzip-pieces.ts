import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';

const CHUNK_BYTES = 256 * 1024;

/** One gzip member, made by zlib in constant memory. */
export function gzipPieces(plain: Iterable<Uint8Array>, level?: number): AsyncIterable<Uint8Array> {
  const gzip = createGzip({ level, chunkSize: CHUNK_BYTES });
  // A failure reaches whoever reads from it.
  pipeline(plain, gzip).catch(() => {});
  return gzip;
}
