// DEFLATE (RFC 1951) for a whole record, or a large part of one, at a time.
// This folder is AssemblyScript, which build.js compiles to WebAssembly.
import { finishBits, startBits } from './bits';
import { writeBlock, writeStored } from './block';
import { forgetMatches, tokenize } from './matcher';
import { INPUT, INPUT_BYTES, OUTPUT } from './memory';

export const inputStart = INPUT;
export const inputBytes = INPUT_BYTES;
export const outputStart = OUTPUT;

/** Compresses the first `length` bytes of the input at a level from 1 to 6, and returns the length of the output. */
export function deflate(length: u32, level: u32, isLast: bool): u32 {
  forgetMatches(length);
  startBits(OUTPUT);
  let start: u32 = 0;
  do {
    const end = tokenize(start, length, level);
    writeBlock(start, end, isLast && end == length);
    start = end;
  } while (start < length);
  // The next part must start on a whole byte.
  if (!isLast) writeStored(0, 0, false);
  return finishBits() - OUTPUT;
}
