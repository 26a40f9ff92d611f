import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exists } from './exists.js';

/**
 * A log that has lost its end looks just like one that a crash tore. This file beside it tells them apart: it holds how
 * many changes were durable. It is written afterwards and never synced, so it may lag. It is ahead only after a loss.
 */
export const WRITE_COUNT_FILE = 'WRITTEN';

export function noteWriteCount(folder: string, count: number): void {
  try {
    const path = join(folder, WRITE_COUNT_FILE);
    writeFileSync(path, `${String(count).padStart(16, '0')}\n`, { flag: exists(path) ? 'r+' : 'w' });
  } catch {
    // The changes are safe all the same.
  }
}

export function readWriteCount(folder: string): number {
  const path = join(folder, WRITE_COUNT_FILE);
  const text = exists(path) ? readFileSync(path, 'latin1') : '';
  return /^\d{16}\n$/.test(text) ? Number(text) : 0;
}
