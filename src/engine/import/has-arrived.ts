import { SourceError, TextFile } from '../../sources/index.js';
import { statSync, type Stats } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const QUIET_MS = 1000;
/** For a file that is empty or ends within a line, as one does whose copying has stalled. */
const LONG_QUIET_MS = 10_000;
const POLL_MS = 100;

/** Waits until a file has been left alone for a while. False if it changes or goes meanwhile, or the crawl stops. */
export async function hasArrived(path: string, isStopping: () => boolean): Promise<boolean> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found === undefined) return false;
  const changedAt = Math.min(found.ctimeMs, Date.now());
  const staysQuiet = async (milliseconds: number): Promise<boolean> => {
    for (; !isStopping() && isUnchanged(path, found); await sleep(POLL_MS)) {
      if (Date.now() - changedAt >= milliseconds) return true;
    }
    return false;
  };
  if (!(await staysQuiet(QUIET_MS))) return false;
  if (Date.now() - changedAt >= LONG_QUIET_MS) return true;
  return staysQuiet((await looksWhole(path, isStopping)) ? QUIET_MS : LONG_QUIET_MS);
}

export function isUnchanged(path: string, before: Stats): boolean {
  const now = statSync(path, { throwIfNoEntry: false });
  return now?.size === before.size && now.mtimeMs === before.mtimeMs;
}

async function looksWhole(path: string, isStopping: () => boolean): Promise<boolean> {
  const file = new TextFile(path, 'person');
  let ending = '';
  try {
    for await (const bytes of file.bytes()) {
      if (isStopping()) return false;
      ending = bytes.subarray(-2).toString('latin1');
    }
  } catch (error) {
    // Whoever acts on the file reports why it cannot be read.
    return !(error instanceof SourceError);
  }
  return file.isPacked ? !file.isTorn : /[\r\n]\0?$/.test(ending);
}
