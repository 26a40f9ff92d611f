import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { exists } from '../exists.js';
import { firstNumberOf, lastNumberOf } from '../format/batch.js';
import { Catalogue } from '../format/catalogue.js';
import { manifestName, numberedFile } from '../format/file-names.js';
import { logRecords } from '../format/log-records.js';
import { damageIn } from '../store-error.js';
import { readWriteCount, WRITE_COUNT_FILE } from '../write-count.js';
import { verifyTable } from './verify-table.js';

/** Of a larger store, only the newest tables are read; the others are checked by their size. */
const VERIFIED_TABLE_BYTES = 1 << 30;

/** What a closed store has not yet put into tables. */
export interface Logs {
  /** The older first. */
  batches: Buffer[];
  /** The number of changes that the store has taken. */
  writeCount: number;
  /** Whether that number would fall if a log lost its end. Not if another log follows, or the manifest has it already. */
  lossWouldShow: boolean;
}

export const NO_LOGS: Logs = { batches: [], writeCount: 0, lossWouldShow: false };

/**
 * LevelDB would skip bad log records, trust its tables, and take a folder without CURRENT for a new store. So this
 * checks a closed store first, changes nothing, and throws a `StoreError` that names the bad file.
 */
export function verifyStore(folder: string): Logs {
  const names = readdirSync(folder);
  const wasNeverMade = !names.some((name) => /^CURRENT$|\.(log|ldb)$/.test(name) || name === WRITE_COUNT_FILE);
  if (wasNeverMade) return NO_LOGS;
  const catalogue = catalogueOf(folder);
  verifyTables(folder, catalogue);
  return verifyLogs(folder, catalogue);
}

/** LevelDB does not sync a store's first manifest, and replaces it before it takes any change. */
export function isHalfMade(folder: string): boolean {
  const names = readdirSync(folder);
  const holdsChanges = (name: string): boolean =>
    name === WRITE_COUNT_FILE || (/\.(log|ldb)$/.test(name) && statSync(join(folder, name)).size > 0);
  return (
    names.includes('CURRENT') &&
    !names.some(holdsChanges) &&
    readFileSync(join(folder, 'CURRENT'), 'latin1') === 'MANIFEST-000001\n'
  );
}

export function catalogueOf(folder: string): Catalogue {
  return inspect(join(folder, inspect(join(folder, 'CURRENT'), manifestName)), readCatalogue);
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

export function verifyLogs(folder: string, { firstLog, lastSequence } = catalogueOf(folder)): Logs {
  const later = readdirSync(folder)
    .filter((name) => /^\d+\.log$/.test(name))
    .map((name) => parseInt(name));
  const numbers = [firstLog, ...later.filter((number) => number > firstLog).sort((a, b) => a - b)];
  const batchesByLog = [];
  let reached = lastSequence;
  let previous = numberedFile(folder, firstLog, 'log');
  // A store whose making was cut off names log 0, which never exists.
  for (const path of numbers.filter(Boolean).map((number) => numberedFile(folder, number, 'log'))) {
    const batches = inspect(path, (bytes) => [...logRecords(bytes)]).map(({ record }) => record);
    if (batches.length > 0) batchesByLog.push(batches);
    for (const batch of batches) {
      if (firstNumberOf(batch) > reached + 1) throw damageIn(previous, 'lacks changes that were committed');
      reached = Math.max(reached, lastNumberOf(batch));
    }
    previous = path;
  }
  if (reached < readWriteCount(folder)) throw damageIn(previous, 'lacks changes that were committed');
  const lossWouldShow = batchesByLog.length === 1 && reached > lastSequence;
  return { batches: batchesByLog.flat(), writeCount: reached, lossWouldShow };
}

function inspect<T>(path: string, read: (bytes: Buffer) => T): T {
  if (!exists(path)) throw damageIn(path, 'is missing');
  const bytes = readFileSync(path);
  try {
    return read(bytes);
  } catch (error) {
    throw damageIn(path, error instanceof RangeError ? 'is malformed' : (error as Error).message);
  }
}
