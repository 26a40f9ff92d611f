import { relative, sep } from 'node:path';
import type { ManagedJob } from '../jobs/managed-job.js';
import { isWithin } from './confine.js';

const encoded = (path: string): string => path.split(sep).map(encodeURIComponent).join('/');

/** Relative to the job's URL with a slash at its end. */
export const fileUrlOf = ({ folder }: ManagedJob, path: string): string =>
  isWithin(folder, path)
    ? `jobdir/${encoded(relative(folder, path))}`
    : `../../anypath/${encoded(path).replace(/^\//, '')}`;
