import { sep } from 'node:path';
import { partWithin } from '../../container/index.js';
import type { ManagedJob } from '../jobs/managed-job.js';

const encoded = (path: string): string => path.split(sep).map(encodeURIComponent).join('/');

/** Relative to the job's URL with a slash at its end. */
export function fileUrlOf({ folder }: ManagedJob, path: string): string {
  const part = partWithin(folder, path);
  return part === undefined ? `../../anypath/${encoded(path).replace(/^\//, '')}` : `jobdir/${encoded(part)}`;
}
