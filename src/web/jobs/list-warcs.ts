import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { ManagedJob } from './managed-job.js';

/** The files of the job's latest launch, where its writers put them. */
export function listWarcs(job: ManagedJob): { path: string; bytes: number }[] {
  const stores = job.paths.filter(({ key, path }) => key.includes('.storePaths[') && !path.includes('${launchId}'));
  const folders = new Set(stores.length > 0 ? stores.map(({ path }) => path) : [join(job.folder, 'latest', 'warcs')]);
  return [...folders]
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .map((path) => ({ path, bytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0 }));
}
