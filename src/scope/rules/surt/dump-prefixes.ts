import { lstat, mkdir, rename, unlink, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isOutOfSpace } from '../../../crawl/index.js';
import { throwWithPath } from '../../../store/index.js';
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
      return replaceFile(path, dump.prefixes).catch(throwWithPath(path));
    }),
  };
  waiting.set(path, dump);
  lastDump = dump.written.catch(() => {});
  return dump.written;
}

/** A reader never sees half a list, unless the file can only be written in place. */
async function replaceFile(path: string, prefixes: SurtPrefixSet): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const present = await lstat(path).catch(() => undefined);
  // A link or a device must stay what it is.
  if (present && !present.isFile()) return writeFile(path, prefixes.textChunks());
  const draft = `${path}.new`;
  try {
    await writeFile(draft, prefixes.textChunks());
    await rename(draft, path);
  } catch (error) {
    await unlink(draft).catch(() => {});
    // Writing in place would cost the old list too.
    if (isOutOfSpace(error)) throw error;
    await writeFile(path, prefixes.textChunks());
  }
}
