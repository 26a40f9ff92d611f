import { statSync } from 'node:fs';
import { CaptureError } from '../../recrawl/index.js';
import { judgeDamage, SourceError, type TextFile } from '../../sources/index.js';
import { UriError } from '../../uri/index.js';
import { readWarc, WarcError, type StoredRecord } from '../../warc/index.js';
import type { ImportNotes } from './import-notes.js';

const isFault = (error: unknown): error is Error => error instanceof UriError || error instanceof CaptureError;

/** Hands over each line. A fault that `take` throws is reported with the file and the line. */
export async function eachLine(
  file: TextFile,
  notes: ImportNotes,
  take: (text: string) => void,
  breathe: () => Promise<void>,
): Promise<void> {
  const batches = file.batches();
  const stop = (error: unknown): undefined => {
    if (!(error instanceof SourceError)) throw error;
    return void notes.damage(error.message);
  };
  try {
    for (let lines; (lines = (await batches.next().catch(stop))?.value); await breathe()) {
      for (const { text, number } of lines) {
        try {
          take(text);
        } catch (error) {
          if (!isFault(error)) throw error;
          notes.damage(`${file.path}:${number}: ${error.message}`);
        }
      }
    }
  } finally {
    await batches.return();
  }
  notes.ending(file);
}

/** Hands over each record. `take` must read a block to its end before it trusts the record to be whole. */
export async function eachRecord(
  path: string,
  notes: ImportNotes,
  take: (record: StoredRecord) => Promise<void>,
): Promise<void> {
  const { size } = statSync(path);
  try {
    for await (const record of readWarc(path)) {
      await take(record).catch((error: unknown) => {
        if (!isFault(error)) throw error;
        notes.damage(`${path}: the record at byte ${record.offset}: ${error.message}`);
      });
    }
  } catch (error) {
    if (!(error instanceof WarcError)) throw error;
    const { isTornEnd, message } = await judgeDamage(error, size);
    if (isTornEnd) notes.warn(message);
    else notes.damage(message);
  }
}
