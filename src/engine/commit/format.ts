import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exists, makeWhole } from '../../store/index.js';
import { LaunchError } from '../launch-error.js';

/** The version of everything that is stored in a state folder or a checkpoint. */
const FORMAT_VERSION = 1;
const STORES = ['launch', 'history'];

/** Refuses a folder in a format that this release does not know. False if it holds nothing yet. */
export function checkFormat(folder: string): boolean {
  const path = join(folder, 'format');
  const found = exists(path) ? readFileSync(path, 'utf8').trim() : undefined;
  if (found === String(FORMAT_VERSION)) return true;
  if (found === undefined && !STORES.some((store) => exists(join(folder, store)))) return false;
  if (found !== undefined && /^\d+$/.test(found)) {
    throw new LaunchError(
      'ERR_STATE_FORMAT',
      `${folder} is in format version ${found}, but this inheritrix reads version ${FORMAT_VERSION}. Use the release that wrote it, or a newer one.`,
    );
  }
  const fault = found === undefined ? 'is missing' : 'holds no format version';
  throw new LaunchError(
    'ERR_STATE_DAMAGED',
    `The state is damaged: ${path} ${fault}. Put the file back, or move ${folder} away.`,
  );
}

/** Also marks a new folder with this release's version. */
export function claimFormat(folder: string): void {
  if (checkFormat(folder)) return;
  mkdirSync(folder, { recursive: true });
  makeWhole(join(folder, 'format'), (draft) => writeFileSync(draft, `${FORMAT_VERSION}\n`, { flush: true }));
}
