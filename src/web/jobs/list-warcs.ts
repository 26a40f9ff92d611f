import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LEADS_NOWHERE } from '../../store/index.js';
import type { ManagedJob } from './managed-job.js';

/** The files of the job's latest launch, where its writers put them, and why any cannot be listed. */
export function listWarcs(job: ManagedJob): { files: { path: string; bytes: number }[]; fault?: string } {
  const stores = job.paths.filter(({ key, path }) => key.includes('.storePaths[') && !path.includes('${launchId}'));
  const folders = new Set(stores.length > 0 ? stores.map(({ path }) => path) : [join(job.folder, 'latest', 'warcs')]);
  let fault: string | undefined;
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (!LEADS_NOWHERE.test(code)) fault ??= `Not all WARCs can be listed: ${message}`;
      return undefined;
    }
  };
  const files = [...folders]
    .flatMap((folder) => attempt(() => readdirSync(folder))?.map((name) => join(folder, name)) ?? [])
    .filter((path) => !path.endsWith('.claim'))
    .map((path) => ({ path, bytes: attempt(() => statSync(path).size) ?? 0 }));
  return { files, fault };
}
