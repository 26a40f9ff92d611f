import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** Unlike `realpath`, it follows links to a file or folder that does not exist yet. */
export function behindLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const folder = dirname(path);
  if (folder === path) return path;
  return lstatSync(path, { throwIfNoEntry: false })
    ? behindLinks(resolve(realpathSync(folder), readlinkSync(path)))
    : join(behindLinks(folder), basename(path));
}
