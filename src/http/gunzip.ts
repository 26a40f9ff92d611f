import { constants, crc32, inflateRawSync } from 'node:zlib';
import { HttpError } from './http-error.js';

/** Each member costs a call of zlib, however small it is. */
const MAX_MEMBERS = 2000;
const TRAILER_BYTES = 8;

interface Inflated {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

const endedEarly = (): HttpError => new HttpError('java.io.EOFException', 'Unexpected end of ZLIB input stream');
const corrupt = (message: string): HttpError => new HttpError('java.util.zip.ZipException', message);

/**
 * Decompresses as Java does, which ignores whatever follows the last member where Node would fail. Bytes without a
 * sound gzip header come back as they are. With `isPrefix`, the stream may end anywhere.
 * @throws HttpError
 */
export function gunzip(bytes: Buffer, maxBytes: number, isPrefix: boolean): { content: Buffer; isCut: boolean } {
  const parts: Buffer[] = [];
  const result = (isCut: boolean) => ({ content: parts.length === 1 ? parts[0]! : Buffer.concat(parts), isCut });
  let [rest, room] = [afterHeader(bytes), maxBytes];
  if (rest === undefined) return { content: bytes, isCut: isPrefix };
  while (rest !== undefined) {
    if (room === 0 || parts.length === MAX_MEMBERS) return result(true);
    const { buffer, engine, isCut } = inflateWithin(rest, room);
    parts.push(buffer);
    room -= buffer.length;
    const end = engine.bytesWritten;
    if (isCut || (isPrefix && end + TRAILER_BYTES > rest.length)) return result(true);
    if (end + TRAILER_BYTES > rest.length) throw endedEarly();
    if (rest.readUInt32LE(end) !== crc32(buffer) || rest.readUInt32LE(end + 4) !== buffer.length) {
      throw corrupt('Corrupt GZIP trailer');
    }
    rest = afterHeader(rest.subarray(end + TRAILER_BYTES));
  }
  return result(isPrefix);
}

/** zlib gives nothing for a stream that outgrows the limit, so the input is halved until it fits. */
function inflateWithin(deflated: Buffer, maxOutputLength: number): Inflated & { isCut: boolean } {
  const options = { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH, info: true };
  for (let length = deflated.length; ; length >>= 1) {
    try {
      const inflated = inflateRawSync(deflated.subarray(0, length), options) as unknown as Inflated;
      return { ...inflated, isCut: length < deflated.length };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== 'ERR_BUFFER_TOO_LARGE') throw corrupt(message);
    }
  }
}

function afterHeader(bytes: Buffer): Buffer | undefined {
  if (bytes.length < 10 || bytes.readUIntBE(0, 3) !== 0x1f8b08) return undefined;
  const [hasChecksum, hasExtra, hasName, hasComment] = [2, 4, 8, 16].map((flag) => (bytes[3]! & flag) !== 0);
  let end = 10;
  if (hasExtra) end += 2 + (bytes.length < 12 ? 0 : bytes.readUInt16LE(10));
  for (const hasText of [hasName, hasComment]) if (hasText) end = bytes.indexOf(0, end) + 1 || Infinity;
  if (end + (hasChecksum ? 2 : 0) > bytes.length) return undefined;
  if (!hasChecksum) return bytes.subarray(end);
  return bytes.readUInt16LE(end) === (crc32(bytes.subarray(0, end)) & 0xffff) ? bytes.subarray(end + 2) : undefined;
}
