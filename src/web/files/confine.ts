import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { partWithin } from '../../container/index.js';
import type { ManagedJob } from '../jobs/managed-job.js';
import { Refusal } from '../refusal.js';

/** The path without links, as far as it exists. */
function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** The real path, if that lies in the folder or in a configured path of one of the jobs. */
export function confine(path: string, jobs: readonly ManagedJob[]): string {
  if (path.includes('\0')) throw new Refusal(400, 'A path cannot hold a null character.');
  const real = realPathOf(path);
  const holds = (root: string): boolean => partWithin(realPathOf(root), real) !== undefined;
  if (jobs.some((job) => holds(job.folder) || job.paths.some((each) => holds(each.path)))) return real;
  throw new Refusal(403, 'The path is outside the job folders and their configured paths.');
}
