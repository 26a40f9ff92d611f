import { renameSync, rmSync } from 'node:fs';

/** Gives a file its name only once it is written, so that a crash or a full disk leaves no half of it there. */
export function makeWhole(path: string, write: (draft: string) => void): void {
  const draft = `${path}.part`;
  try {
    write(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
