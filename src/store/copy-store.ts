import { copyFile, link, mkdir, open, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { syncFolder } from './sync-folder.js';
import { throwWithPath } from './with-path.js';

/** Copies a closed store durably. LevelDB never changes a table file, so those are linked where the disk allows it. */
export async function copyStore(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const name of await readdir(from)) {
    if (/^(LOCK|LOG|LOG\.old)$/.test(name)) continue;
    const [source, target] = [join(from, name), join(to, name)];
    const copy = async (): Promise<void> => {
      await copyFile(source, target);
      const handle = await open(target, 'r+');
      await handle
        .sync()
        .catch(throwWithPath(target))
        .finally(() => handle.close());
    };
    await (name.endsWith('.ldb') ? link(source, target).catch(copy) : copy());
  }
  await syncFolder(to);
}
