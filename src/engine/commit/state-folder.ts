import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyStore, DiskStore, StoreError } from '../../store/index.js';
import { LaunchError } from '../launch-error.js';

/** The version of everything that is stored in a state folder or a checkpoint. */
export const FORMAT_VERSION = 1;

/** Refuses a folder in a format that this release does not know, and marks a new one. */
export function claimFormat(folder: string): void {
  const path = join(folder, 'format');
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.new`, `${FORMAT_VERSION}\n`, { flush: true });
    return renameSync(`${path}.new`, path);
  }
  const found = readFileSync(path, 'utf8').trim();
  if (found === String(FORMAT_VERSION)) return;
  if (!/^\d+$/.test(found))
    throw new LaunchError('ERR_STATE_DAMAGED', `${path} is damaged: it holds no format version.`);
  throw new LaunchError(
    'ERR_STATE_FORMAT',
    `${folder} is in format version ${found}, but this inheritrix reads version ${FORMAT_VERSION}. Use a newer release.`,
  );
}

/** The stores of one job: the launch's, and the lasting ones that hold history. One process has them at a time. */
export class StateFolder {
  readonly launchPath: string;
  readonly #lasting = new Map<string, Promise<DiskStore>>();
  #launch: DiskStore | undefined;

  private constructor(
    readonly path: string,
    private readonly lock: DiskStore,
  ) {
    this.launchPath = join(path, 'launch');
  }

  static async open(path: string): Promise<StateFolder> {
    claimFormat(path);
    // An empty store serves as the lock, because the system frees LevelDB's lock however a process ends.
    return new StateFolder(path, await openStore(join(path, 'lock')));
  }

  get hasLaunch(): boolean {
    return existsSync(this.launchPath);
  }

  async openLaunch(): Promise<DiskStore> {
    return (this.#launch ??= await openStore(this.launchPath));
  }

  /** Renames first, so that a crash cannot leave half a store under the usual name. */
  async discardLaunch(): Promise<void> {
    await this.#launch?.close();
    this.#launch = undefined;
    const discarded = `${this.launchPath}.discarded`;
    rmSync(discarded, { recursive: true, force: true });
    if (existsSync(this.launchPath)) renameSync(this.launchPath, discarded);
    rmSync(discarded, { recursive: true, force: true });
  }

  /** Copies what has been committed of the launch's store. Nothing may use the store meanwhile. */
  async saveLaunch(checkpoint: string): Promise<void> {
    claimFormat(checkpoint);
    await this.#launch!.whileClosed(() => copyStore(this.launchPath, join(checkpoint, 'launch')));
  }

  async restoreLaunch(checkpoint: string): Promise<void> {
    claimFormat(checkpoint);
    const copy = `${this.launchPath}.discarded`;
    await copyStore(join(checkpoint, 'launch'), copy);
    renameSync(copy, this.launchPath);
  }

  openLasting(folder: string): Promise<DiskStore> {
    claimFormat(folder);
    const opening = this.#lasting.get(folder) ?? openStore(join(folder, 'history'));
    this.#lasting.set(folder, opening);
    return opening;
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.#lasting.values())) {
      if (opened.status === 'fulfilled') await opened.value.close();
    }
    await this.#launch?.close();
    await this.lock.close();
  }
}

async function openStore(path: string): Promise<DiskStore> {
  try {
    return await DiskStore.open(path);
  } catch (error) {
    if (!(error instanceof StoreError) || error.code === 'ERR_STORE_IO') throw error;
    if (error.code === 'ERR_STORE_LOCKED') {
      throw new LaunchError('ERR_JOB_RUNNING', `Another process is already running this job: it holds ${path}.`);
    }
    throw new LaunchError('ERR_STATE_DAMAGED', `The state in ${path} is damaged: ${error.message}`);
  }
}
