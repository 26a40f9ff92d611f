import { closedPathOf, OPEN } from '../crawl/index.js';
import { StoreError, type Change, type DiskStore } from '../store/index.js';
import { CheckpointService } from './beans/checkpoint-service.js';
import { RecoveryCheckpoint } from './beans/recovery-checkpoint.js';
import {
  applyRenames,
  checkFiles,
  MANIFEST_KEY,
  ownPartOf,
  readManifest,
  recover,
  type FaultHandler,
} from './commit/manifest.js';
import { StateFolder } from './commit/state-folder.js';
import { AWAITING_KEY, type Takeover } from './import/takeover-plan.js';
import { LaunchError } from './launch-error.js';
import { newLaunchId } from './launch-folder.js';
import type { Job } from './load-job.js';
import type { NodeRole } from './node-role.js';
import { restoredMark } from './rollbacks.js';

/** The id of a launch that can be continued. It is deleted with the last commit of one that has finished. */
export const UNFINISHED_KEY = 'unfinished';
/** Committed once every bean has started. A launch that was cut off before that starts again from nothing. */
export const BEGUN_KEY = 'begun';
/** The id of the crawl that the launch is a node of. */
export const CLUSTER_KEY = 'cluster';

export interface StartOptions {
  /** Starts anew even if the last launch is unfinished. */
  fresh?: boolean;
  /** Starts a new launch from this checkpoint's state; `latest` names the newest. */
  checkpoint?: string;
  /** An operator has built the job and steers it, so `pauseAtStart` holds. */
  isAttended?: boolean;
  node?: NodeRole;
}

export interface LaunchState {
  launchId: string;
  store: DiskStore;
  origin:
    { kind: 'new' } | { kind: 'continued' } | { kind: 'checkpoint'; name: string } | ({ kind: 'takeover' } & Takeover);
  /** The files that the launch was still writing when it was cut off. */
  leftOpen: string[];
  warnings: string[];
}

/** Decides between continuing the last launch and starting one, and repairs what a crash left either way. */
export async function openLaunchState(job: Job, folder: StateFolder, options: StartOptions): Promise<LaunchState> {
  const { jobDir } = job.container;
  let checkpoint = options.checkpoint === undefined ? undefined : findCheckpoint(job, options.checkpoint);
  let launchId = newLaunchId(jobDir);
  const opening = (): Change[] => [
    [MANIFEST_KEY, null],
    [UNFINISHED_KEY, launchId],
  ];
  const stage = async (path: string): Promise<void> =>
    folder.stageCheckpoint(path, [...opening(), await restoredMark()]);
  if (checkpoint) await stage(checkpoint.path);

  const startsAnew = options.fresh === true || checkpoint !== undefined;
  const warnings: string[] = [];
  const passOver: FaultHandler = (path, { message }) =>
    warnings.push(`${path} of the last launch is left as it is, and may end in half a record: ${message}`);
  const starting = (store: DiskStore, origin: LaunchState['origin']): LaunchState => ({
    launchId,
    store,
    origin,
    leftOpen: [],
    warnings,
  });
  try {
    if (options.node && folder.hasLaunch) options.node.checkState(await folder.openLaunch(), folder.launchPath);
    const last = folder.hasLaunch
      ? await recoverLast(jobDir, folder, warnings, startsAnew ? passOver : undefined)
      : undefined;
    if (last?.store.get(BEGUN_KEY) !== undefined) return checkCrawl(last, options.node);
    launchId = last?.launchId ?? launchId;
    const imported = folder.hasLaunch && !startsAnew ? await folder.openLaunch() : undefined;
    const takeover = imported && awaitingTakeover(imported);
    if (takeover) {
      if (options.node) throw otherCrawl('This job holds an imported crawl, which only one machine can finish');
      await imported.writeNow(opening());
      return starting(imported, { kind: 'takeover', ...takeover });
    }
  } catch (error) {
    const isDamage = (error instanceof LaunchError || error instanceof StoreError) && error.code.endsWith('_DAMAGED');
    if (!isDamage || !startsAnew) throw error;
  }

  if (options.node?.refusalOfNewLaunch) throw options.node.refusalOfNewLaunch;
  // The config's checkpoint yields to an unfinished launch, or every crash would go back to it.
  const configured = checkpoint
    ? undefined
    : job.container.ofType(RecoveryCheckpoint)[0]?.checkpointDir.value.resolve();
  if (configured !== undefined) {
    checkpoint = findCheckpoint(job, configured);
    await stage(checkpoint.path);
  }
  await folder.replaceLaunch();
  const store = await folder.openLaunch();
  if (checkpoint) return starting(store, { kind: 'checkpoint', name: checkpoint.name });
  await store.writeNow(opening());
  return starting(store, { kind: 'new' });
}

const otherCrawl = (fault: string): LaunchError =>
  new LaunchError('ERR_OTHER_CRAWL', `${fault}. To give that up, add --fresh.`);

/** A node's state is only a part of its crawl, and the state of one machine is no part of any. */
function checkCrawl(last: LaunchState, node: NodeRole | undefined): LaunchState {
  const crawlId = last.store.get(CLUSTER_KEY);
  if (crawlId === node?.crawlId) return last;
  const launch = `The unfinished launch ${last.launchId}`;
  if (crawlId === undefined) throw otherCrawl(`${launch} ran on one machine, and goes on only without --cluster`);
  const how = node ? 'in that crawl' : 'with --cluster';
  throw otherCrawl(`${launch} is a node of the crawl ${crawlId}, and goes on only ${how}`);
}

/** Its id. One that has not begun holds nothing and does not count; an import that was cut off leaves such a one. */
export async function unfinishedLaunchIn(folder: StateFolder): Promise<string | undefined> {
  const store = folder.hasLaunch ? await folder.openLaunch() : undefined;
  return store?.get(BEGUN_KEY) === undefined ? undefined : store.get(UNFINISHED_KEY);
}

/** So that a mistyped name founds no crawl that the job's unfinished launch would then be refused from. */
export async function checkMayFound(job: Job, crawl: string): Promise<void> {
  const folder = await StateFolder.open(job.frontier.stateFolder);
  try {
    const launchId = await unfinishedLaunchIn(folder);
    if (launchId === undefined) return;
    const crawlId = (await folder.openLaunch()).get(CLUSTER_KEY);
    const origin = crawlId === undefined ? 'ran on one machine' : `is a node of the crawl ${crawlId}`;
    throw new LaunchError(
      'ERR_OTHER_CRAWL',
      `These brokers hold no crawl named ${crawl}, and the unfinished launch ${launchId} ${origin}. ` +
        'To give that up and crawl from the seeds again, add --fresh.',
    );
  } finally {
    await folder.close();
  }
}

/**
 * Takes the last launch's files back to its last commit. Returns it if it goes on, and otherwise closes its WARCs.
 * With `givingUp` it does not go on, and none of its files may hinder the next. It stays unfinished until that has taken
 * its place, so a crash in between loses neither.
 */
async function recoverLast(
  jobDir: string,
  folder: StateFolder,
  warnings: string[],
  givingUp?: FaultHandler,
): Promise<LaunchState | undefined> {
  const store = await folder.openLaunch();
  const launchId = givingUp ? undefined : store.get(UNFINISHED_KEY);
  const manifest = ownPartOf(readManifest(store), jobDir, folder.launchPath, (message) => warnings.push(message));
  if (launchId !== undefined) checkFiles(manifest, jobDir);
  const leftOpen = await recover(manifest, jobDir, (path) => folder.openLasting(path), givingUp);
  if (launchId !== undefined) return { launchId, store, origin: { kind: 'continued' }, leftOpen, warnings };
  const renames = leftOpen
    .filter((path) => path.endsWith(OPEN))
    .map((path): [string, string] => [path, closedPathOf(path)]);
  await applyRenames({ renames }, jobDir, givingUp);
  return undefined;
}

/** What an import has left in the store for a launch that has not begun. */
export function awaitingTakeover(store: DiskStore): Takeover | undefined {
  const text = store.get(BEGUN_KEY) === undefined ? store.get(AWAITING_KEY) : undefined;
  return text === undefined ? undefined : (JSON.parse(text) as Takeover);
}

function findCheckpoint({ container }: Job, name: string): { name: string; path: string } {
  const [service] = container.ofType(CheckpointService);
  if (service === undefined) throw new LaunchError('ERR_NO_CHECKPOINT', 'The job has no CheckpointService bean.');
  return service.find(name);
}
