import { CaptureError } from '../recrawl/index.js';
import { readWarc, WarcError, type StoredRecord } from '../warc/index.js';
import { SourceError } from './source-error.js';

/** Hands over each record. A last record that a crash has torn is a warning, and any other damage a `SourceError`. */
export async function eachWholeRecord(
  path: string,
  warn: (message: string) => void,
  take: (record: StoredRecord) => Promise<void>,
): Promise<void> {
  let offset = 0;
  try {
    for await (const record of readWarc(path)) {
      offset = record.offset;
      await take(record);
    }
  } catch (error) {
    if (error instanceof CaptureError) throw new SourceError(`${path}: the record at byte ${offset}: ${error.message}`);
    if (!(error instanceof WarcError)) throw error;
    if (error.code !== 'WARC_TORN') throw new SourceError(error.message);
    warn(`${error.message}, and is left out`);
  }
}
