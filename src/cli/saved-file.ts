import { closeSync, openSync, readSync } from 'node:fs';
import { MAX_CONTENT_BYTES } from '../crawl/index.js';
import { UsageError } from './exit-code.js';

const TYPES: [ending: RegExp, type: string][] = [
  [/\.([sx]?html?)$/i, 'text/html'],
  [/\.css$/i, 'text/css'],
  [/\.m?js$/i, 'application/javascript'],
  [/\.json$/i, 'application/json'],
  [/\.(xml|rss|atom)$/i, 'application/xml'],
  [/\.txt$/i, 'text/plain'],
  [/\.pdf$/i, 'application/pdf'],
  [/\.doc$/i, 'application/msword'],
  [/\.swf$/i, 'application/x-shockwave-flash'],
];

/** As much as a crawl would read of it, and one byte more. It may be a pipe. */
export function readSavedFile(path: string): Buffer {
  const bytes = Buffer.allocUnsafe(MAX_CONTENT_BYTES + 1);
  let [descriptor, length] = [-1, 0];
  try {
    descriptor = openSync(path, 'r');
    for (let count; (count = readSync(descriptor, bytes, length, bytes.length - length, null)) > 0;) length += count;
    return bytes.subarray(0, length);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(code === 'ENOENT' ? `${path} does not exist.` : `${path} cannot be read: ${message}`);
  } finally {
    if (descriptor >= 0) closeSync(descriptor);
  }
}

/** By the first of the names that tells, or else by a tag near the start. */
export function guessType(content: Buffer, ...names: string[]): string | undefined {
  for (const name of names) for (const [ending, type] of TYPES) if (ending.test(name)) return type;
  return /<(!doctype html|html|head|body|a|p|div)\b/i.test(content.toString('latin1', 0, 4096))
    ? 'text/html'
    : undefined;
}
