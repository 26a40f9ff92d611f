import { constants, type ZlibOptions } from 'node:zlib';

/** Above the 50 MB that the sitemap protocol allows. */
const MAX_INFLATED_BYTES = 64 * 1024 * 1024;

export interface Inflated {
  readonly bytes: Buffer;
  /** Why `bytes` is only the first part, if it is. Input that merely breaks off is not a fault. */
  readonly fault: 'tooLarge' | 'corrupt' | undefined;
}

/** Inflates a file that is compressed in itself, or as much of its beginning as is sound and fits the limit. */
export function inflateWithin(inflate: (input: Buffer, options: ZlibOptions) => Buffer, input: Buffer): Inflated {
  let fault: Inflated['fault'];
  for (let length = input.length; length > 0; length >>= 1) {
    try {
      const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_INFLATED_BYTES };
      return { bytes: inflate(input.subarray(0, length), options), fault };
    } catch (error) {
      fault ??= error instanceof RangeError ? 'tooLarge' : 'corrupt';
    }
  }
  return { bytes: Buffer.alloc(0), fault };
}
