import { readdirSync, realpathSync, statSync } from 'node:fs';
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

  const walk = (path: string, isWanted: boolean): string[] => {
    try {
      const found = statSync(path, { throwIfNoEntry: false });
      // Node lists such a name with U+FFFD, under which it cannot be opened.
      if (!found && path.includes('\ufffd')) throw new Error('its name is not UTF-8; rename it');
      const isFolder = found?.isDirectory();
      if (!isFolder && !isWanted) return [];
      const real = realpathSync(path);
      if (seen.has(real)) return [];
      seen.add(real);
      if (!isFolder) return [path];
      return readdirSync(path).flatMap((name) => walk(join(path, name), XML_FILE.test(name)));
    } catch (error) {
      failed(path, error);
      return [];
    }
  };

  return sources.flatMap((source) => {
    if (!statSync(source, { throwIfNoEntry: false })) throw new UsageError(`${source} does not exist.`);
    return walk(source, true).sort(compare);
  });
}
