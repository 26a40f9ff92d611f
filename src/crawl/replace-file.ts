import { chmod, chown, lstat, mkdir, rename, unlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { throwWithPath } from '../store/index.js';
import { isOutOfSpace } from './out-of-space.js';

type Text = () => Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/**
 * Replaces a file that the operator has named. Neither a reader nor a crash meets half of it, unless it can only be
 * written in place. On a full disk that is not tried: it would cost the old text too.
 */
export async function replaceFile(path: string, text: Text): Promise<void> {
  const writeInPlace = (): Promise<void> => writeFile(path, text()).catch(throwWithPath(path));
  await mkdir(dirname(path), { recursive: true });
  const present = await lstat(path).catch(() => undefined);
  // A link or a device must stay what it is.
  if (present && !present.isFile()) return writeInPlace();
  const draft = join(dirname(path), `.${basename(path)}.part`);
  try {
    await writeFile(draft, text(), { flush: true, mode: present?.mode }).catch(throwWithPath(path));
    // The draft has shown that there is room. Renaming it would leave the file's other names the old text.
    if (present && present.nlink > 1) return await unlink(draft).then(writeInPlace);
    if (present) {
      await chown(draft, present.uid, present.gid);
      await chmod(draft, present.mode);
    }
    await rename(draft, path);
  } catch (error) {
    await unlink(draft).catch(() => {});
    if (isOutOfSpace(error)) throw error;
    await writeInPlace();
  }
}
