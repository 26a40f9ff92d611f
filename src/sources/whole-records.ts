import { statSync } from 'node:fs';
import { CaptureError } from '../recrawl/index.js';
import { readWarc, WarcError, type StoredRecord } from '../warc/index.js';
import { SourceError } from './source-error.js';
import { judgeDamage } from './warc-damage.js';

type Warn = (message: string) => void;

/** Hands over each record. A record that the file's end cuts short is a warning, and any other damage a `SourceError`. */
export async function eachWholeRecord(
  path: string,
  warn: Warn,
  take: (record: StoredRecord) => Promise<void>,
): Promise<void> {
  const { size } = statSync(path);
  let offset = 0;
  try {
    for await (const record of readWarc(path)) {
      offset = record.offset;
      await take(record);
    }
  } catch (error) {
    if (!(error instanceof WarcError) || error.code !== 'WARC_TORN') throw asSourceError(error, path, offset);
    const { isTornEnd, message } = await judgeDamage(error, size);
    warn(isTornEnd ? message : `${message}, and the rest of the file is left out`);
  }
}

/** Returns where the whole records end, or throws. `offset` is that of the last record that was handed over. */
export async function forgiveTornEnd(
  error: unknown,
  { path, size, offset }: { path: string; size: number; offset: number },
  warn: Warn,
): Promise<number> {
  if (!(error instanceof WarcError)) throw asSourceError(error, path, offset);
  const { isTornEnd, message } = await judgeDamage(error, size);
  if (!isTornEnd) throw new SourceError(message);
  warn(message);
  return error.offset;
}

function asSourceError(error: unknown, path: string, offset: number): unknown {
  if (error instanceof CaptureError) return new SourceError(`${path}: the record at byte ${offset}: ${error.message}`);
  return error instanceof WarcError ? new SourceError(error.message) : error;
}
