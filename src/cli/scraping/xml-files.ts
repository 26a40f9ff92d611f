import { existsSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../exit-code.js';

const XML_FILE = /^[^.].*\.xml$/is;

/**
 * The named files, and the XML files below the named folders in the order of themes, clue ids and writing. Each comes
 * once, however many links lead to it. `failed` hears of a file or folder that cannot be reached.
 */
export function xmlFilesIn(sources: readonly string[], failed: (path: string, error: unknown) => void): string[] {
  const seen = new Set<string>();
  const { compare } = new Intl.Collator('en', { numeric: true });

  const walk = (path: string): string[] => {
    try {
      const found = statSync(path, { throwIfNoEntry: false });
      // Node lists such a name with U+FFFD, under which it cannot be opened.
      if (!found && path.includes('\ufffd')) throw new Error('its name is not UTF-8; rename it');
      const real = realpathSync(path);
      if (seen.has(real)) return [];
      seen.add(real);
      if (found?.isFile()) return [path];
      if (!found?.isDirectory()) throw new Error('a pipe or device cannot be read twice; save it as a file');
      return readdirSync(path, { withFileTypes: true })
        .filter((entry) => XML_FILE.test(entry.name) || isFolder(entry, path))
        .flatMap(({ name }) => walk(join(path, name)));
    } catch (error) {
      failed(path, error);
      return [];
    }
  };

  return sources.flatMap((source) => {
    if (!statSync(source, { throwIfNoEntry: false })) throw new UsageError(`${source} does not exist.`);
    return walk(source).sort(compare);
  });
}

/** A link that leads nowhere is no folder, and so no fault. */
function isFolder(entry: Dirent, parent: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  const path = join(parent, entry.name);
  return existsSync(path) && statSync(path).isDirectory();
}
