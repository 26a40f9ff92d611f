import { statSync } from 'node:fs';
import { CaptureError } from '../recrawl/index.js';
import { readWarc, WarcError, type StoredRecord } from '../warc/index.js';
import { SourceError } from './source-error.js';
import { judgeDamage } from './warc-damage.js';

type Warn = (message: string) => void;

/** Hands over each record. A last record that a crash has torn is a warning, and any other damage a `SourceError`. */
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
    await forgiveTornEnd(error, { path, size, offset }, warn);
  }
}

/** Returns where the whole records end, or throws. `offset` is that of the last record that was handed over. */
export async function forgiveTornEnd(
  error: unknown,
  { path, size, offset }: { path: string; size: number; offset: number },
  warn: Warn,
): Promise<number> {
  if (error instanceof CaptureError) throw new SourceError(`${path}: the record at byte ${offset}: ${error.message}`);
  if (!(error instanceof WarcError)) throw error;
  const { isTornEnd, message } = await judgeDamage(error, size);
  if (!isTornEnd) throw new SourceError(message);
  warn(message);
  return error.offset;
}
