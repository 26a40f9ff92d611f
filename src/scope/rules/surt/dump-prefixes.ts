import { replaceFile } from '../../../crawl/index.js';
import type { SurtPrefixSet } from '../../../uri/index.js';

interface Dump {
  prefixes: SurtPrefixSet;
  written: Promise<void>;
}

/** The dumps that have not begun, by path. All rules share them, since several may name one file, where the last wins. */
const waiting = new Map<string, Dump>();
let lastDump: Promise<unknown> = Promise.resolve();

/**
 * Replaces a file with the prefixes as they are now, one a line, while the crawl goes on.
 * A dump that is still waiting for its turn gives way to a newer one of the same file.
 */
export function dumpPrefixes(prefixes: SurtPrefixSet, path: string): Promise<void> {
  const outdated = waiting.get(path);
  if (outdated) {
    outdated.prefixes = prefixes.copy();
    return outdated.written;
  }
  const dump: Dump = {
    prefixes: prefixes.copy(),
    written: lastDump.then(() => {
      waiting.delete(path);
      return replaceFile(path, () => dump.prefixes.textChunks());
    }),
  };
  waiting.set(path, dump);
  lastDump = dump.written.catch(() => {});
  return dump.written;
}
