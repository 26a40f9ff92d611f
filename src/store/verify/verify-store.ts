import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Catalogue } from '../format/catalogue.js';
import { manifestName, numberedFile } from '../format/file-names.js';
import { logRecords } from '../format/log-records.js';
import { damageIn } from '../store-error.js';
import { readWriteCount, WRITE_COUNT_FILE } from '../write-count.js';
import { verifyTable } from './verify-table.js';

/** Of a larger store, only the newest tables are read; the others are checked by their size. */
const VERIFIED_TABLE_BYTES = 1 << 30;

/**
 * LevelDB would skip bad log records, trust its tables, and take a folder without CURRENT for a new store. So this
 * checks a closed store first, changes nothing, and throws a `StoreError` that names the bad file.
 * Returns the number of changes that the store has taken.
 */
export function verifyStore(folder: string): number {
  const names = readdirSync(folder);
  const wasNeverMade = !names.some((name) => /^CURRENT$|\.(log|ldb)$/.test(name) || name === WRITE_COUNT_FILE);
  if (wasNeverMade) return 0;
  const manifest = inspect(join(folder, 'CURRENT'), manifestName);
  const catalogue = inspect(join(folder, manifest), readCatalogue);
  verifyTables(folder, catalogue);
  return verifyLogs(folder, names, catalogue);
}

function readCatalogue(manifest: Buffer): Catalogue {
  const catalogue = new Catalogue();
  for (const { record } of logRecords(manifest)) catalogue.apply(record);
  if (catalogue.firstLog < 0) throw new Error('is cut short');
  return catalogue;
}

function verifyTables(folder: string, { tables }: Catalogue): void {
  let allowance = VERIFIED_TABLE_BYTES;
  for (const { number, size } of [...tables.values()].sort((a, b) => b.number - a.number)) {
    const path = numberedFile(folder, number, 'ldb');
    const found = statSync(path, { throwIfNoEntry: false })?.size;
    if (found !== size) throw damageIn(path, found === undefined ? 'is missing' : `has ${found} bytes, not ${size}`);
    if ((allowance -= size) >= 0) inspect(path, verifyTable);
  }
}

function verifyLogs(folder: string, names: string[], { firstLog, lastSequence }: Catalogue): number {
  const later = names.filter((name) => /^\d+\.log$/.test(name)).map((name) => parseInt(name));
  const numbers = [firstLog, ...later.filter((number) => number > firstLog).sort((a, b) => a - b)];
  let reached = lastSequence;
  let previous = numberedFile(folder, firstLog, 'log');
  // A store whose making was cut off names log 0, which never exists.
  for (const path of numbers.filter(Boolean).map((number) => numberedFile(folder, number, 'log'))) {
    for (const { record: batch } of inspect(path, (bytes) => [...logRecords(bytes)])) {
      const first = Number(batch.readBigUInt64LE(0));
      if (first > reached + 1) throw damageIn(previous, 'lacks changes that were committed');
      reached = Math.max(reached, first + batch.readUInt32LE(8) - 1);
    }
    previous = path;
  }
  if (reached < readWriteCount(folder)) throw damageIn(previous, 'lacks changes that were committed');
  return reached;
}

function inspect<T>(path: string, read: (bytes: Buffer) => T): T {
  if (!existsSync(path)) throw damageIn(path, 'is missing');
  const bytes = readFileSync(path);
  try {
    return read(bytes);
  } catch (error) {
    throw damageIn(path, error instanceof RangeError ? 'is malformed' : (error as Error).message);
  }
}
