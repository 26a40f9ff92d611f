import { statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { partWithin } from '../../container/index.js';
import { OPEN } from '../../crawl/index.js';
import { exists, syncFolder, throwWithPath, type Change, type DiskStore } from '../../store/index.js';
import { LaunchError } from '../launch-error.js';
import { dropClaim, objectionTo } from './file-claim.js';

export const MANIFEST_KEY = 'manifest';

/** What a commit says about everything outside the launch's store. Paths inside the job are relative, so that a job can be moved. */
export interface Manifest {
  /** The files that are still growing. A length of null is a file that is about to be made and holds nothing committed. */
  files: Record<string, number | null>;
  /** The outbox: work that follows the commit, and is done again after a crash. */
  renames: [from: string, to: string][];
  lasting: [folder: string, changes: Change[]][];
}

export const emptyManifest = (): Manifest => ({ files: {}, renames: [], lasting: [] });

export const storedPath = (jobDir: string, path: string): string => partWithin(jobDir, path) ?? path;

export function readManifest(store: DiskStore): Manifest {
  const text = store.get(MANIFEST_KEY);
  return text === undefined ? emptyManifest() : (JSON.parse(text) as Manifest);
}

/** Hears of a file that cannot be put in order. If it returns, that file is passed over. */
export type FaultHandler = (path: string, error: Error) => void;

const rethrow: FaultHandler = (_, error) => {
  throw error;
};

export async function applyRenames(
  { renames }: Pick<Manifest, 'renames'>,
  jobDir: string,
  onFault = rethrow,
): Promise<void> {
  for (const pair of renames) {
    const [from, to] = pair.map((path) => resolve(jobDir, path)) as [string, string];
    try {
      if (exists(from) && !exists(to)) {
        await rename(from, to);
        await syncFolder(dirname(to));
      }
      if (from.endsWith(OPEN)) await dropClaim(from);
    } catch (error) {
      onFault(from, error as Error);
    }
  }
}

/** Without the files that have gone on apart from this state, as they do if it is a backup or a copy. */
export function ownPartOf(
  manifest: Manifest,
  jobDir: string,
  owner: string,
  warn: (message: string) => void,
): Manifest {
  const own = Object.entries(manifest.files).filter(([name, committed]) => {
    const path = resolve(jobDir, name);
    const objection = objectionTo(path, jobDir, owner, committed ?? 0);
    if (objection !== undefined) warn(`${path} ${objection}. The crawl starts a new file.`);
    return objection === undefined;
  });
  return { ...manifest, files: Object.fromEntries(own) };
}

/** Names a file that lacks committed bytes, so that the launch cannot go on as if they were there. */
export function checkFiles({ files }: Manifest, jobDir: string): void {
  for (const [name, committed] of Object.entries(files)) {
    const path = resolve(jobDir, name);
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (!committed || (size ?? 0) >= committed) continue;
    const fault = size === undefined ? 'is missing' : `has ${size} bytes, but ${committed} were committed`;
    throw new LaunchError(
      'ERR_STATE_DAMAGED',
      `The unfinished launch cannot be continued: ${path} ${fault}. Put the file back, or start anew with --fresh.`,
    );
  }
}

/** Brings the files and the lasting stores to the state of the last commit. Returns the paths of the growing files that remain. */
export async function recover(
  manifest: Manifest,
  jobDir: string,
  openLasting: (folder: string) => Promise<DiskStore>,
  onFault = rethrow,
): Promise<string[]> {
  await applyRenames(manifest, jobDir, onFault);
  for (const [folder, changes] of manifest.lasting) {
    const store = await openLasting(resolve(jobDir, folder));
    await store.writeNow(changes);
  }
  const remaining = [];
  for (const [name, committed] of Object.entries(manifest.files)) {
    const path = resolve(jobDir, name);
    try {
      if (!exists(path)) continue;
      if (committed === null) {
        await rm(path);
        continue;
      }
      if (statSync(path).size > committed) await cutBack(path, committed).catch(throwWithPath(path));
      remaining.push(path);
    } catch (error) {
      onFault(path, error as Error);
    }
  }
  return remaining;
}

/** It is synced at once, because the file may be closed without a further write. */
async function cutBack(path: string, length: number): Promise<void> {
  const handle = await open(path, 'r+');
  try {
    await handle.truncate(length);
    await handle.datasync();
  } finally {
    await handle.close();
  }
}
