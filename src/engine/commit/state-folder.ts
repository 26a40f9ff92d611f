import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  copyStore,
  damageIn,
  DiskStore,
  exists,
  lockFolder,
  StoreError,
  syncFolder,
  syncFoldersUpward,
  verifyStore,
  type Change,
  type Lock,
} from '../../store/index.js';
import { LaunchError } from '../launch-error.js';
import { checkFormat, claimFormat } from './format.js';

const LAUNCH_REMEDY = 'Put it back from a backup, or start anew with --fresh or --checkpoint; neither deletes a WARC.';
const CHECKPOINT_REMEDY = 'Name another checkpoint.';

/** The stores of one job: the launch's, and the lasting ones that hold history. One process has them at a time. */
export class StateFolder {
  readonly launchPath: string;
  readonly #stagedPath: string;
  readonly #discardedPath: string;
  readonly #locks: Lock[] = [];
  readonly #lasting = new Map<string, Promise<DiskStore>>();
  #launch: DiskStore | undefined;

  private constructor(readonly path: string) {
    this.launchPath = join(path, 'launch');
    this.#stagedPath = join(path, 'launch.staged');
    this.#discardedPath = join(path, 'launch.discarded');
  }

  static async open(path: string): Promise<StateFolder> {
    const folder = new StateFolder(path);
    await folder.#claim(path);
    folder.#finishReplacing();
    return folder;
  }

  get hasLaunch(): boolean {
    return exists(this.launchPath);
  }

  async openLaunch(): Promise<DiskStore> {
    return (this.#launch ??= await openStore(this.launchPath, LAUNCH_REMEDY));
  }

  /** Leaves the staged store, or none. It renames first, so that a crash cannot leave half a store under the usual name. */
  async replaceLaunch(): Promise<void> {
    await this.#launch?.close();
    this.#launch = undefined;
    if (this.hasLaunch) renameSync(this.launchPath, this.#discardedPath);
    if (exists(this.#stagedPath)) renameSync(this.#stagedPath, this.launchPath);
    await syncFolder(this.path);
    rmSync(this.#discardedPath, { recursive: true, force: true });
  }

  /** Copies what has been committed of the launch's store. Nothing may use the store meanwhile. */
  async saveLaunch(checkpoint: string): Promise<void> {
    claimFormat(checkpoint);
    const copy = join(checkpoint, 'launch');
    await this.#launch!.whileClosed(() =>
      copyStore(this.launchPath, copy).catch((error: unknown) => {
        // Half a copy may hold the very room that the store needs to open again.
        rmSync(copy, { recursive: true, force: true });
        throw error;
      }),
    );
    await syncFolder(checkpoint);
  }

  /**
   * Prepares the store that `replaceLaunch` puts in the old one's place: a checkpoint's with these changes. So a bad
   * checkpoint costs nothing, and a crash cannot leave its state under the name of the launch that saved it.
   */
  async stageCheckpoint(checkpoint: string, changes: Change[]): Promise<void> {
    const source = join(checkpoint, 'launch');
    checkFormat(checkpoint);
    try {
      if (!exists(source) || verifyStore(source).writeCount === 0) throw damageIn(source, 'is missing');
    } catch (error) {
      throw explained(error, source, CHECKPOINT_REMEDY);
    }
    await copyStore(source, this.#stagedPath);
    const store = await openStore(this.#stagedPath, CHECKPOINT_REMEDY);
    await store.writeNow(changes).finally(() => store.close());
  }

  openLasting(folder: string): Promise<DiskStore> {
    const opening = this.#lasting.get(folder) ?? this.#openLasting(folder);
    this.#lasting.set(folder, opening);
    return opening;
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.#lasting.values())) {
      if (opened.status === 'fulfilled') await opened.value.close();
    }
    await this.#launch?.close();
    for (const lock of this.#locks) await lock.close();
  }

  async #openLasting(folder: string): Promise<DiskStore> {
    if (folder !== this.path) await this.#claim(folder);
    const path = join(folder, 'history');
    return openStore(path, `Put it back from a backup, or move ${path} away and refill it with: inheritrix import`);
  }

  async #claim(folder: string): Promise<void> {
    claimFormat(folder);
    const path = join(folder, 'lock');
    const activity = folder === this.path ? undefined : 'using this history';
    const lock = await lockFolder(path).catch((error: unknown) => Promise.reject(explained(error, path, '', activity)));
    this.#locks.push(lock);
  }

  /** A staged store is whole only if the old one has made way for it. */
  #finishReplacing(): void {
    const leftovers = [this.#discardedPath, this.#stagedPath];
    if (!this.hasLaunch && leftovers.every(exists)) renameSync(this.#stagedPath, this.launchPath);
    for (const path of leftovers) rmSync(path, { recursive: true, force: true });
  }
}

async function openStore(path: string, remedy: string): Promise<DiskStore> {
  const store = await DiskStore.open(path).catch((error: unknown) => Promise.reject(explained(error, path, remedy)));
  await syncFoldersUpward([path]);
  return store;
}

function explained(error: unknown, path: string, remedy: string, activity = 'running this job'): unknown {
  if (!(error instanceof StoreError) || error.code === 'ERR_STORE_IO') return error;
  if (error.code === 'ERR_STORE_LOCKED') {
    return new LaunchError('ERR_JOB_RUNNING', `Another process is already ${activity}: it holds ${path}.`);
  }
  const fault = error.message.includes(path) ? error.message : `${path}: ${error.message}`;
  return new LaunchError('ERR_STATE_DAMAGED', `The state is damaged: ${fault}. ${remedy}`);
}
