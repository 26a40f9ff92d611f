import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { newLevel } from './new-level.js';
import { storeErrorOf } from './store-error.js';

export interface Lock {
  close(): Promise<void>;
}

/** An empty store serves as a lock, because the system frees LevelDB's lock however a process ends. */
export async function lockFolder(folder: string): Promise<Lock> {
  const level = newLevel(folder);
  const open = (): Promise<void> => level.open().catch((error: unknown) => Promise.reject(storeErrorOf(error)));
  await open().catch((error: ReturnType<typeof storeErrorOf>) => {
    if (error.code === 'ERR_STORE_LOCKED') throw error;
    // It holds nothing, so damage to it is no loss.
    for (const name of readdirSync(folder)) if (name !== 'LOCK') rmSync(join(folder, name), { force: true });
    return open();
  });
  return level;
}
