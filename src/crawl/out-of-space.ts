import { constants } from 'node:os';
import { ScratchError } from './scratch-error.js';

/** Whether the error says that a disk or a quota is full. LevelDB gives only the system's words. */
export function isOutOfSpace(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error instanceof NoRoomForOutput) return true;
  if (error instanceof ScratchError && error.cause) return isOutOfSpace(error.cause);
  const { code, errno, message, path } = error as NodeJS.ErrnoException;
  // Node has no name for a full quota.
  if (errno === -constants.errno.EDQUOT) return true;
  // A path may be made of crawled text.
  return /ENOSPC|EDQUOT|No space left|quota exceeded/i.test(`${code} ${path === undefined ? message : ''}`);
}

/** A writer that a worker runs has found no room. Its URI is fetched again later. */
export class NoRoomForOutput extends Error {
  constructor(folder: string, cause: unknown) {
    super(`in ${folder}: ${(cause as Error).message}`, { cause });
  }
}
