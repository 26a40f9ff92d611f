import { createWriteStream, renameSync, rmSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { behindLinks } from './behind-links.js';
import { throwWithPath, withPath } from './with-path.js';

/** Gives a file its name only once it is written, so that a crash or a full disk leaves no half of it there. */
export function makeWhole(path: string, write: (draft: string) => void): void {
  const target = behindLinks(path);
  const draft = `${target}.${process.pid}.part`;
  try {
    write(draft);
    renameSync(draft, target);
  } catch (error) {
    throw withPath(error as NodeJS.ErrnoException, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The same for a stream. Its draft has a fixed name, so the next try replaces what a crash has left. */
export async function streamWhole(path: string, write: (draft: Writable) => Promise<void>): Promise<void> {
  const draft = `${path}.part`;
  try {
    await write(createWriteStream(draft, { flush: true })).catch(throwWithPath(path));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
