import { readdirSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A reply in the scratch folder is copied twice more: into its record, and with that into the WARC. */
const FURTHER_COPIES = 2;
/** The reply is gone by the time that its record goes into the WARC. */
const COPIES_AT_ONCE = 2;

/**
 * Whether a growing reply must be cut now, so that what the scratch folder holds can still be archived.
 * One whose declared length could fit on the disk is never cut: the crawl waits for room instead.
 */
export function outgrowsDisk(scratchFolder: string, declaredLength: number): boolean {
  try {
    return lacksRoom(scratchFolder, declaredLength);
  } catch {
    // That is no fault of the reply. If the folder has failed, its scratch files will tell.
    return false;
  }
}

function lacksRoom(scratchFolder: string, declaredLength: number): boolean {
  const { bavail, blocks, bsize } = statfsSync(scratchFolder);
  if (declaredLength >= 0 && declaredLength * COPIES_AT_ONCE < blocks * bsize) return false;
  let held = 0;
  for (const name of readdirSync(scratchFolder)) {
    held += statSync(join(scratchFolder, name), { throwIfNoEntry: false })?.size ?? 0;
  }
  // One more share stays free for the rest of the crawl.
  return held * (FURTHER_COPIES + 1) > bavail * bsize;
}
