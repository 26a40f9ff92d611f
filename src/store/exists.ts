import { lstatSync, statSync } from 'node:fs';

/** The error codes of a path that leads to nothing. */
export const LEADS_NOWHERE = /^(ENOENT|ENOTDIR|ELOOP)$/;

/** Unlike `existsSync`, it throws if the disk cannot tell. Recovery must not take that for "absent". */
export function exists(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return false;
    throw error;
  }
}

/** If the disk cannot tell, as behind a forbidden folder, it counts as there, so that using it names the fault. */
export function mayExist(path: string): boolean {
  try {
    return exists(path);
  } catch {
    return true;
  }
}

/** Renaming one would take it from everybody else. */
export const isLinkOrDevice = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isFile() === false;
