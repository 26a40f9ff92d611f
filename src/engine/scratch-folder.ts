import { accessSync, constants, mkdirSync, readdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The folder may hold other programs' files too. */
const OURS = 'inheritrix-';
const PROBE_BYTES = 64 * 1024;

export const scratchPathIn = (folder: string, name: string): string => join(folder, OURS + name);

/** Throws unless such a file could be written there. It makes the folder again, which a cleaner may have removed. */
export function probeScratch(folder: string, bytes: number): void {
  mkdirSync(folder, { recursive: true });
  const { bavail, bsize } = statfsSync(folder);
  // A file that failed at this size would fail again with just as much room.
  const needed = bytes + PROBE_BYTES;
  if (bavail * bsize < needed) throw Object.assign(new Error(`no room for ${needed} bytes`), { code: 'ENOSPC' });
  const path = scratchPathIn(folder, 'probe');
  writeFileSync(path, Buffer.alloc(PROBE_BYTES));
  rmSync(path, { force: true });
}

/** Only large replies need the folder, so a crawl might run for hours before it met the fault. */
export function scratchWarning(folder: string): string | undefined {
  try {
    accessSync(folder, constants.W_OK | constants.X_OK);
    return undefined;
  } catch (error) {
    const remedy = 'Make it writable, or set crawlController.scratchDir.';
    return `The scratch folder cannot be written (${(error as Error).message}), so the first large reply will halt the crawl. ${remedy}`;
  }
}

/** Makes the folder, and removes what a crash or an ended worker has left there. */
export function clearScratch(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    // A dying browser may still be writing to its profile.
    if (name.startsWith(OURS)) rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 5 });
  }
}
