import { createReadStream, statSync } from 'node:fs';
import { readWarc, WarcError } from '../warc/index.js';

const RECORD_STARTS = [Buffer.from('WARC/'), Buffer.from([0x1f, 0x8b, 8])];
const OVERLAP = 4;

/**
 * Tells a last record that a crash has torn from other damage. A wrong length also runs into the end of the file.
 * `size` is that from before the reading, since a running crawl may have added records by now.
 */
export async function judgeDamage(error: WarcError, size: number): Promise<{ isTornEnd: boolean; message: string }> {
  const { code, path, offset, message } = error;
  if (code !== 'WARC_TORN') return { isTornEnd: false, message };
  for await (const start of possibleStarts(path, offset + 1, size)) {
    if (!(await isRecordAt(path, start))) continue;
    return {
      isTornEnd: false,
      message: `${path}: the record at byte ${offset} is damaged: it runs into the record at byte ${start}`,
    };
  }
  return { isTornEnd: true, message: `${message}, and is left out (${statSync(path).size - offset} bytes)` };
}

async function* possibleStarts(path: string, start: number, end: number): AsyncGenerator<number, void> {
  if (start >= end) return;
  let [bytes, position] = [Buffer.alloc(0), start];
  for await (const chunk of createReadStream(path, { start, end: end - 1 }) as AsyncIterable<Buffer>) {
    bytes = Buffer.concat([bytes.subarray(-OVERLAP), chunk]);
    position += chunk.length;
    for (const mark of RECORD_STARTS)
      for (let at = -1; (at = bytes.indexOf(mark, at + 1)) >= 0;) yield position - bytes.length + at;
  }
}

async function isRecordAt(path: string, start: number): Promise<boolean> {
  const records = readWarc(path, start);
  try {
    return !(await records.next()).done;
  } catch (error) {
    if (error instanceof WarcError) return false;
    throw error;
  } finally {
    await records.return();
  }
}
