import { lstatSync, readlinkSync, renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Gives a file its name only once it is written, so that a crash or a full disk leaves no half of it there. */
export function makeWhole(path: string, write: (draft: string) => void): void {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = isLink ? resolve(dirname(path), readlinkSync(path)) : path;
  const draft = `${target}.${process.pid}.part`;
  try {
    write(draft);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
