// A backup or a copy of a job shares the `.open` files that lie outside its folder, and its older state would cut them
// back. So a hidden file beside each says whose it is, and how much of it is committed.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { partWithin } from '../../container/index.js';

export const OPEN = '.open';

interface Claim {
  /** The path of the launch's store. */
  owner: string;
  length: number;
}

const claimPath = (path: string): string => join(dirname(path), `.${basename(path)}.claim`);

export const needsClaim = (path: string, jobDir: string): boolean =>
  path.endsWith(OPEN) && partWithin(realpathSync(jobDir), realpathSync(path)) === undefined;

/** It follows the commit, so it never says too much. The crawl does not depend on it. */
export const writeClaim = (path: string, claim: Claim): Promise<void> =>
  writeFile(claimPath(path), JSON.stringify(claim)).catch(() => {});

export const dropClaim = (path: string): Promise<void> => rm(claimPath(path), { force: true }).catch(() => {});

/** Why a state that has committed so much of the file may not touch it, if there is a reason. */
export function objectionTo(path: string, { owner, length }: Claim): string | undefined {
  const claim = readClaim(path);
  if (claim && isOtherFolder(claim.owner, owner)) return `it belongs to the job whose state is in ${claim.owner}`;
  if (claim && claim.length > length) return 'it holds captures that are newer than this state';
  const isClosed = path.endsWith(OPEN) && length > 0 && sizeOf(path) < 0;
  return isClosed && sizeOf(path.slice(0, -OPEN.length)) >= length ? 'it has been closed since' : undefined;
}

function readClaim(path: string): Claim | undefined {
  try {
    const { owner, length } = JSON.parse(readFileSync(claimPath(path), 'utf8')) as Partial<Claim>;
    return typeof owner === 'string' && typeof length === 'number' ? { owner, length } : undefined;
  } catch {
    return undefined;
  }
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

const sizeOf = (path: string): number => Number(statOf(path)?.size ?? -1);

/** One that is gone was moved here. */
function isOtherFolder(path: string, own: string): boolean {
  const [theirs, ours] = [statOf(path), statOf(own)];
  return theirs !== undefined && (theirs.ino !== ours?.ino || theirs.dev !== ours.dev);
}
