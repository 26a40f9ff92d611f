import { renameSync } from 'node:fs';
import { StoreError, type DiskStore } from '../store/index.js';
import { CheckpointService } from './beans/checkpoint-service.js';
import { checkFiles, MANIFEST_KEY, readManifest, recover } from './commit/manifest.js';
import type { StateFolder } from './commit/state-folder.js';
import { LaunchError } from './launch-error.js';
import { newLaunchId } from './launch-folder.js';
import type { Job } from './load-job.js';

/** The id of a launch that can be continued. It is deleted with the last commit of one that has finished. */
export const UNFINISHED_KEY = 'unfinished';

export interface StartOptions {
  /** Starts anew even if the last launch is unfinished. */
  fresh?: boolean;
  /** Starts a new launch from this checkpoint's state; `latest` names the newest. */
  checkpoint?: string;
}

export interface LaunchState {
  launchId: string;
  store: DiskStore;
  origin: { kind: 'new' } | { kind: 'continued' } | { kind: 'checkpoint'; name: string };
  /** The files that the launch was still writing when it was cut off. */
  leftOpen: string[];
}

/** Decides between continuing the last launch and starting one, and repairs what a crash left either way. */
export async function openLaunchState(job: Job, folder: StateFolder, options: StartOptions): Promise<LaunchState> {
  const { jobDir } = job.container;
  const checkpoint = options.checkpoint === undefined ? undefined : findCheckpoint(job, options.checkpoint);
  const startsAnew = options.fresh === true || checkpoint !== undefined;
  try {
    const store = folder.hasLaunch ? await folder.openLaunch() : undefined;
    if (store !== undefined) {
      const unfinished = startsAnew ? undefined : store.get(UNFINISHED_KEY);
      const manifest = readManifest(store);
      if (unfinished !== undefined) checkFiles(manifest, jobDir);
      const leftOpen = await recover(manifest, jobDir, (path) => folder.openLasting(path));
      if (unfinished !== undefined) return { launchId: unfinished, store, origin: { kind: 'continued' }, leftOpen };
      for (const path of leftOpen) if (path.endsWith('.open')) renameSync(path, path.slice(0, -'.open'.length));
    }
  } catch (error) {
    const isDamage = (error instanceof LaunchError || error instanceof StoreError) && error.code.endsWith('_DAMAGED');
    if (!isDamage || !startsAnew) throw error;
  }

  await folder.discardLaunch();
  if (checkpoint) await folder.restoreLaunch(checkpoint.path);
  const store = await folder.openLaunch();
  const launchId = newLaunchId(jobDir);
  await store.writeNow([
    [MANIFEST_KEY, null],
    [UNFINISHED_KEY, launchId],
  ]);
  return {
    launchId,
    store,
    origin: checkpoint ? { kind: 'checkpoint', name: checkpoint.name } : { kind: 'new' },
    leftOpen: [],
  };
}

function findCheckpoint({ container }: Job, name: string): { name: string; path: string } {
  const [service] = container.ofType(CheckpointService);
  if (service === undefined) throw new LaunchError('ERR_NO_CHECKPOINT', 'The job has no CheckpointService bean.');
  return service.find(name);
}
