import { open } from 'node:fs/promises';
import { undefinedIfAbsent } from './undefined-if-absent.js';

const FIRST_READ_BYTES = 16 * 1024;
const LARGEST_READ_BYTES = 1024 * 1024;
const MAX_SEARCHED_BYTES = 256 * 1024 * 1024;

/** The last whole lines that hold a text, newest first. A missing file has none. */
export async function readTail(
  path: string,
  limit: number,
  search = '',
): Promise<{ rows: string[]; isPartial: boolean }> {
  const file = await open(path).catch(undefinedIfAbsent);
  const rows: string[] = [];
  if (file === undefined) return { rows, isPartial: false };
  try {
    const { size } = await file.stat();
    let [end, length, carried] = [size, FIRST_READ_BYTES, Buffer.alloc(0)];
    while (end > 0 && rows.length < limit && size - end < MAX_SEARCHED_BYTES) {
      const start = Math.max(0, end - length);
      const piece = Buffer.alloc(end - start);
      await file.read(piece, 0, piece.length, start);
      const bytes = Buffer.concat([piece, carried]);
      // What precedes the first line end belongs to a line of the next piece.
      const cut = start === 0 ? 0 : bytes.indexOf(10) + 1 || bytes.length;
      const lines = bytes.toString('utf8', cut).split('\n').slice(0, -1);
      rows.push(
        ...lines
          .filter((line) => line.includes(search))
          .reverse()
          .slice(0, limit - rows.length),
      );
      [end, length, carried] = [start, Math.min(length * 4, LARGEST_READ_BYTES), bytes.subarray(0, cut)];
    }
    return { rows, isPartial: end > 0 && rows.length < limit };
  } finally {
    await file.close();
  }
}

/** For a page that shows more than the log: if that cannot be read, the reason is its only line. */
export function tailOrReason(path: string, limit: number): Promise<string[]> {
  return readTail(path, limit).then(
    ({ rows }) => rows,
    (error: Error) => [`The log cannot be read: ${error.message}`],
  );
}
