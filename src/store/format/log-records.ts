import { maskedCrc32c } from './masked-crc32c.js';

export const LOG_BLOCK = 32_768;
const HEADER = 7;
const Fragment = { Whole: 1, First: 2, Middle: 3, Last: 4 } as const;

/**
 * The whole records of a LevelDB log or manifest. A crash can spoil only the last record, which is left out;
 * a fault that another record follows is damage, and throws. The bytes begin with a block, and `start` is where a record ended.
 */
export function* logRecords(bytes: Buffer, start = 0): Generator<{ record: Buffer; end: number }> {
  let parts: Buffer[] = [];
  let faultAt: number | undefined;
  for (let at = start; at + HEADER <= bytes.length;) {
    const blockEnd = at - (at % LOG_BLOCK) + LOG_BLOCK;
    if (blockEnd - at < HEADER) {
      at = blockEnd;
      continue;
    }
    const end = at + HEADER + bytes.readUInt16LE(at + 4);
    const kind = bytes[at + 6];
    const fits = end <= Math.min(blockEnd, bytes.length);
    const begins = kind === Fragment.Whole || kind === Fragment.First;
    if (!fits || maskedCrc32c(bytes, at + 6, end) !== bytes.readUInt32LE(at)) {
      faultAt ??= at;
    } else if (faultAt !== undefined ? begins : begins !== (parts.length === 0)) {
      throw new Error(`has a bad record at byte ${faultAt ?? at}`);
    } else if (faultAt === undefined) {
      parts.push(bytes.subarray(at + HEADER, end));
      if (kind === Fragment.Whole || kind === Fragment.Last) {
        yield { record: Buffer.concat(parts), end };
        parts = [];
      }
    }
    at = fits ? end : blockEnd;
  }
}
