import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Unlike `realpath`, it follows links to a file that does not exist yet, and leaves any other path as it is. */
export function behindLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  return behindLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}
