import type { Recording } from '../../crawl/index.js';

const MAX_BYTES_PER_CHARACTER = 4;
const MAX_CHUNK_LINE = 256;

/** The first characters of the content, for telling its type or charset. */
export function contentPrefix(recording: Recording, length: number, charset = recording.charset): string {
  const bytes = recording.content().subarray(0, Math.min(firstChunkSize(recording), length * MAX_BYTES_PER_CHARACTER));
  const shortcut = charset.asciiCompatible ? bytes.toString('latin1', 0, length) : undefined;
  if (shortcut !== undefined && !/[\x80-\xff]/.test(shortcut)) return shortcut;
  return charset.decode(bytes).slice(0, length);
}

/** Heritrix quirk: it reads once, and so sees no further than the first chunk of an uncompressed body. */
function firstChunkSize({ chunked, contentEncoding, response, bodyStart }: Recording): number {
  if (!chunked || (contentEncoding !== undefined && contentEncoding !== 'identity')) return Infinity;
  return parseInt(response.read(bodyStart, bodyStart + MAX_CHUNK_LINE).toString('latin1'), 16) || Infinity;
}
