import { isAscii } from 'node:buffer';
import type { Recording } from '../../crawl/index.js';
import { LATIN1 } from '../../java/index.js';

const MAX_BYTES_PER_CHARACTER = 4;
const SPARE_BYTES = 300;
const MAX_CHUNK_LINE = 256;
const CHUNK_SIZE_LINE = /^ *([\da-f]+)[^\n]*\n/i;

/** The first characters of the content, for telling its type or charset. */
export function contentPrefix(recording: Recording, length: number, charset = recording.charset): string {
  const bytes = firstBytes(recording, length * MAX_BYTES_PER_CHARACTER);
  if (charset === LATIN1 || (charset.asciiCompatible && isAscii(bytes.subarray(0, length))))
    return bytes.toString('latin1', 0, length);
  // Markup is mostly ASCII, so a little more than `length` bytes usually hold the prefix. Their end may cut a character.
  const text = charset.decode(bytes.subarray(0, length + SPARE_BYTES));
  return (text.length >= length + MAX_BYTES_PER_CHARACTER ? text : charset.decode(bytes)).slice(0, length);
}

/** Every file of an unknown type is looked at, so a large one must not be read whole for this. */
function firstBytes(recording: Recording, count: number): Buffer {
  const { chunked, contentEncoding, response, bodyStart } = recording;
  if (/gzip|deflate/.test(contentEncoding ?? '')) return recording.content().subarray(0, count);
  if (!chunked) return response.read(bodyStart, bodyStart + count);
  // Heritrix quirk: it reads once, and so sees no further than the first chunk of an uncompressed body.
  const sizeLine = CHUNK_SIZE_LINE.exec(response.read(bodyStart, bodyStart + MAX_CHUNK_LINE).toString('latin1'));
  if (sizeLine === null) return Buffer.alloc(0);
  const start = bodyStart + sizeLine[0].length;
  return response.read(start, start + Math.min(count, parseInt(sizeLine[1]!, 16)));
}
