import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { throwWithPath } from './with-path.js';

/** Makes a new or changed name in the folder survive a power loss. Windows cannot do this, and does not need to. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await syncPath(path, 'r');
}

export async function syncPath(path: string, flags: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, flags);
  await handle
    .sync()
    .catch(throwWithPath(path))
    .finally(() => handle.close());
}

/** The same for folders that may be new themselves. A folder further up that cannot be read is not one that we made. */
export async function syncFoldersUpward(folders: Iterable<string>): Promise<void> {
  const given = new Set(folders);
  const all = new Set(given);
  for (const folder of all) all.add(dirname(folder));
  await Promise.all(
    [...all].map((folder) => (given.has(folder) ? syncFolder(folder) : syncFolder(folder).catch(() => {}))),
  );
}
