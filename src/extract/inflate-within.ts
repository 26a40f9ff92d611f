import { constants, inflateSync } from 'node:zlib';
import { gunzip, HttpError } from '../http/index.js';

/** Above the 50 MB that the sitemap protocol allows. */
const MAX_INFLATED_BYTES = 64 * 1024 * 1024;

/** Inflates zlib data, or as much of its beginning as is sound and fits the limit. */
export function inflateWithin(input: Buffer): Buffer {
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_INFLATED_BYTES };
  for (let length = input.length; length > 0; length >>= 1) {
    try {
      return inflateSync(input.subarray(0, length), options);
    } catch {
      // Half of it may still do.
    }
  }
  return Buffer.alloc(0);
}

/** Unpacks a gzip file as Java does: it may break off, or have other bytes behind it. A corrupt one gives nothing. */
export function gunzipWithin(input: Buffer): { content: Buffer; isCut: boolean } {
  try {
    return gunzip(input, MAX_INFLATED_BYTES, false);
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    const breaksOff = error.name.endsWith('.EOFException');
    return { content: breaksOff ? gunzip(input, MAX_INFLATED_BYTES, true).content : Buffer.alloc(0), isCut: false };
  }
}
