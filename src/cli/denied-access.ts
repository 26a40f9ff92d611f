import { statSync, type Stats } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** LevelDB names its file only in the system's words. */
const DENIED_IN_STORE = /^IO error: (.*): Permission denied$/s;

/** For an error that says "permission denied": whose the place is, and who asked. Otherwise no lines. */
export function describeDeniedAccess(error: unknown): string[] {
  const { code, message, path: named } = error as NodeJS.ErrnoException;
  const path = code === 'EACCES' ? named : DENIED_IN_STORE.exec(message)?.[1];
  const user = process.geteuid?.();
  if (path === undefined || user === undefined) return [];
  // Making, renaming and deleting are up to the folder.
  const places = new Map([path, dirname(path)].map((each) => nearestVisible(resolve(each))));
  const facts = [...places].map(
    ([place, { uid, mode }]) =>
      `${place} belongs to user ${uid}, with mode ${(mode & 0o777).toString(8).padStart(3, '0')}.`,
  );
  return [...facts, `This process runs as user ${user}. Give it access, then run the same command.`];
}

function nearestVisible(path: string): [string, Stats] {
  try {
    return [path, statSync(path)];
  } catch (error) {
    if (dirname(path) === path) throw error;
    return nearestVisible(dirname(path));
  }
}
