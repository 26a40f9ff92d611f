import { copyFile, link, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { syncFolder, syncPath } from './sync-folder.js';

/** Copies a closed store durably. LevelDB never changes a table file, so those are linked where the disk allows it. */
export async function copyStore(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const name of await readdir(from)) {
    if (/^(LOCK|LOG|LOG\.old)$/.test(name)) continue;
    const [source, target] = [join(from, name), join(to, name)];
    const copy = async (): Promise<void> => {
      await copyFile(source, target);
      await syncPath(target, 'r+');
    };
    await (name.endsWith('.ldb') ? link(source, target).catch(copy) : copy());
  }
  await syncFolder(to);
}
