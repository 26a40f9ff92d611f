import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** The folder may hold other programs' files too. */
const OURS = 'inheritrix-';

export const scratchPathIn = (folder: string, name: string): string => join(folder, OURS + name);

/** A cleaner of temporary files may have removed it. */
export function restoreScratch(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch {
    // The next scratch file will tell of it.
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
