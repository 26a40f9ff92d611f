import { statSync } from 'node:fs';

/** Unlike `existsSync`, it throws if the disk cannot tell. Recovery must not take that for "absent". */
export function exists(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return false;
    throw error;
  }
}
