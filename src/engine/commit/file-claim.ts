// A backup or a copy of a job shares the `.open` files that lie outside its folder, and its older state would cut them
// back. So a hidden file beside each says whose it is, and how much of it is committed.
import { type BigIntStats, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { partWithin } from '../../container/index.js';
import { closedPathOf, OPEN } from '../../crawl/index.js';

interface Claim {
  /** The launch's store. The inode tells it from that of a later job in the same place. */
  owner: string;
  inode: string;
  /** Without it, the claim only tells where the state is, and binds no other job. */
  length?: number;
}

/** Where a file's job has its store, unless a claim says otherwise. */
export const usualStoreOf = (jobDir: string): string => join(jobDir, 'state', 'inheritrix', 'launch');

const claimPath = (path: string): string => join(dirname(path), `.${basename(path)}.claim`);

function unlessFailing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const statOf = (path: string): BigIntStats | undefined => unlessFailing(() => statSync(path, { bigint: true }));

export function needsClaim(path: string, jobDir: string): boolean {
  if (!path.endsWith(OPEN)) return false;
  const [job, folder] = unlessFailing(() => [realpathSync(jobDir), realpathSync(dirname(path))]) ?? [jobDir, path];
  return partWithin(job!, folder!) === undefined;
}

/** It follows the commit, so it never says too much. The crawl does not depend on it. */
export async function writeClaim(path: string, owner: string, length?: number): Promise<void> {
  const claim: Claim = { owner, inode: String(statOf(owner)?.ino), length };
  // Without truncating, so that a crash or a full disk leaves the last one.
  const flag = constants.O_WRONLY | constants.O_CREAT;
  await writeFile(claimPath(path), `${JSON.stringify(claim)}\n`, { flag }).catch(() => {});
}

export const dropClaim = (path: string): Promise<void> => rm(claimPath(path), { force: true }).catch(() => {});

const readClaim = (path: string): Claim | undefined =>
  unlessFailing(() => JSON.parse(readFileSync(claimPath(path), 'utf8').split('\n')[0]!) as Claim);

/** Undefined unless the claim's store is still in its place. */
function storeOf(claim: Claim | undefined): BigIntStats | undefined {
  const store = claim && statOf(claim.owner);
  return store?.ino.toString() === claim?.inode ? store : undefined;
}

/** The store that has claimed the file, if that is still in its place. */
export function claimantOf(path: string): string | undefined {
  const claim = readClaim(path);
  return storeOf(claim) && claim!.owner;
}

/** Why the store at `owner`, which has committed so much of the file, may not touch it. Undefined if it may. */
export function objectionTo(path: string, jobDir: string, owner: string, length: number): string | undefined {
  const claim = readClaim(path);
  const theirs = claim?.length === undefined ? undefined : storeOf(claim);
  const ours = theirs && statOf(owner);
  if (theirs?.ino !== ours?.ino || theirs?.dev !== ours?.dev)
    return `belongs to the job whose state is in ${claim!.owner}, and is left as it is`;
  if ((claim?.length ?? 0) > length) return 'holds captures that are newer than this state, and is left as it is';
  if (!path.endsWith(OPEN) || length === 0 || statOf(path)) return undefined;
  // In the job's own folder, further bytes would be a torn record in a file that was renamed by hand.
  const excess = Number(statOf(closedPathOf(path))?.size ?? 0) - length;
  return excess === 0 || (excess > 0 && needsClaim(path, jobDir)) ? 'has been closed since' : undefined;
}
