import { open } from 'node:fs/promises';

/** Makes a new or changed name in the folder survive a power loss. Windows cannot do this, and does not need to. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(path, 'r');
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}
