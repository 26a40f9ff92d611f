import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import {
  closedPathOf,
  isOutOfSpace,
  OPEN,
  type OutputFile,
  type OutputFiles,
  type OutputOptions,
} from '../../crawl/index.js';
import {
  behindLinks,
  exists,
  isLinkOrDevice,
  State,
  syncFoldersUpward,
  Turns,
  withPath,
  type DiskStore,
} from '../../store/index.js';
import { RotatingFile } from './rotating-file.js';
import { CommittedFile } from './committed-file.js';
import { needsClaim, usualStoreOf, writeClaim } from './file-claim.js';
import { watchFolder } from './file-loss.js';
import { applyRenames, emptyManifest, MANIFEST_KEY, readManifest, storedPath, type Manifest } from './manifest.js';

const INTERVAL_MS = 500;
const RETRY_MS = 2000;
/** A commit starts early at one unit of either; the crawl waits for it at `BEHIND` units. */
const UNIT_BYTES = 4 << 20;
const UNIT_CHANGES = 10_000;
const BEHIND = 8;

export interface CommitListener {
  /** A commit has failed, or a read of a store. */
  failed(error: Error): void;
  /** A commit waits for room on the disk. The stores must not be read until `recovered`. */
  stalled(error: Error): void;
  recovered(): void;
  committed(): void;
  /** Others have tampered with a file. */
  mended(message: string): void;
}

/**
 * Makes the crawl durable in groups: first the files' new bytes, then one atomic batch with the state's changes and the
 * files' lengths, then the outbox. The crawl runs ahead in memory; a crash takes it back to the last batch.
 */
export class Committer implements OutputFiles {
  readonly state: State;
  hasClosedFiles = false;
  readonly #byPath = new Map<string, CommittedFile>();
  readonly #logs: RotatingFile[] = [];
  /** By the file that they lead to. */
  readonly #logNames = new Map<string, string>();
  readonly #lasting = new Map<string, { store: DiskStore; state: State }>();
  readonly #unsyncedFolders = new Set<string>();
  /** Infinite for a file that needs no claim. */
  readonly #claimedLengths = new WeakMap<CommittedFile, number>();
  readonly #turns = new Turns();
  /** They are told after the commit, by which the folder of job.log is back too. */
  readonly #mendings: string[] = [];
  readonly #awaitingRoom = new WeakSet<CommittedFile>();
  readonly #isJobMoved: () => boolean;
  #manifest: Manifest;
  #openBytes = 0;
  #sealedBytes = 0;
  #next: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** Those of `leftOpen` that a writer may still take up, as of the commit in progress. */
  #awaitingWriters: string[] = [];
  #isAbandoned = false;

  constructor(
    private readonly store: DiskStore,
    private readonly jobDir: string,
    private readonly leftOpen: string[],
    private readonly listener: CommitListener,
  ) {
    this.state = this.#stateIn(store);
    this.#isJobMoved = watchFolder(jobDir);
    this.#manifest = { ...readManifest(store), renames: [], lasting: [] };
  }

  /** So much waits to be written that no more work should be started. */
  get isBehind(): boolean {
    const changes = this.store.pendingChanges + this.state.unstagedCount;
    return this.#openBytes + this.#sealedBytes > BEHIND * UNIT_BYTES || changes > BEHIND * UNIT_CHANGES;
  }

  open(given: string, options: OutputOptions = {}): OutputFile {
    const name = isAbsolute(given) ? given : join(this.jobDir, given);
    const path = options.isLog ? this.#firstNameOf(name) : name;
    const twin = this.#byPath.get(path);
    if (twin) {
      if (!options.gzip !== !twin.options.gzip)
        throw new Error(`Two beans would write to ${path}, one of them compressed`);
      return this.#logs.find((log) => log.path === path) ?? twin.reopened();
    }
    const openFile = (): CommittedFile => {
      const file = new CommittedFile(path, options, (bytes) => (this.#openBytes += bytes));
      this.#byPath.set(path, file);
      return file;
    };
    if (!options.isLog || isLinkOrDevice(path)) return openFile();
    const log = new RotatingFile(path, openFile);
    this.#logs.push(log);
    return log;
  }

  isTaken(path: string): boolean {
    return this.#byPath.has(path) || exists(path);
  }

  reopen(path: string): OutputFile | undefined {
    const isFree = this.leftOpen.includes(path) && !this.#byPath.has(path);
    return isFree ? this.open(path) : undefined;
  }

  addLasting(folder: string, store: DiskStore): State {
    const lasting = this.#lasting.get(folder) ?? { store, state: this.#stateIn(store) };
    this.#lasting.set(folder, lasting);
    return lasting.state;
  }

  start(): void {
    // An edited config may have no writer left for a file.
    for (const path of this.leftOpen) if (path.endsWith(OPEN)) this.reopen(path)?.close(closedPathOf(path));
    this.#timer = setInterval(() => void this.commit(), INTERVAL_MS);
    void this.commit();
  }

  async stopTimer(): Promise<void> {
    clearInterval(this.#timer);
    await this.commit();
  }

  /** Commits with the logs set aside under the checkpoint's name, then runs `save` while nothing else is written. */
  async rotate(checkpoint: string, save: () => Promise<void>): Promise<void> {
    for (const log of this.#logs) log.setAside(checkpoint);
    await this.commit();
    for (const log of this.#logs) log.startAnew();
    // The commit reopens a store that `save` had no room to reopen, and waits for that room.
    await this.#turns.take(save).finally(() => this.commit());
  }

  async mergeLogs(): Promise<void> {
    for (const log of this.#logs) await log.mergeParts();
  }

  /** Lines stand twice while a join is under way, so one that was cut off does not wait for the next checkpoint. */
  async finishMerging(): Promise<void> {
    for (const log of this.#logs) if (await log.isHalfMerged()) return this.mergeLogs();
  }

  /** Starts a commit if enough has gathered. */
  consider(): void {
    const changes = this.store.unsealedChanges + this.state.unstagedCount;
    if (this.#openBytes > UNIT_BYTES || changes > UNIT_CHANGES) void this.commit();
  }

  async breathe(): Promise<void> {
    this.consider();
    await nextTurn();
    while (this.isBehind) await this.commit();
  }

  /** Settles once everything so far is durable, and so never after a failure. */
  commit(): Promise<void> {
    return (this.#next ??= this.#turns
      .take(() => {
        this.#next = undefined;
        return this.#commitNow();
      })
      .then((isDurable) => (isDurable ? undefined : new Promise<never>(() => {}))));
  }

  async finish(): Promise<void> {
    for (const file of this.#byPath.values()) file.close();
    this.hasClosedFiles = true;
    // A checkpoint after the end leaves them as they are.
    this.#logs.length = 0;
    await this.commit();
    // An outbox that stayed would be applied again by the next launch, over whatever was imported meanwhile,
    // and in folders that may be out of reach by then.
    if (this.#manifest.lasting.length + this.#manifest.renames.length > 0) await this.commit();
    for (const { store } of [{ store: this.store }, ...this.#lasting.values()]) store.onReadFailure = undefined;
  }

  /** Writes nothing more, so that the last commit stands. */
  async abandon(): Promise<void> {
    this.#isAbandoned = true;
    clearInterval(this.#timer);
    await this.#turns.over;
    for (const file of this.#byPath.values()) await file.release();
  }

  /** Two handles on one log would write over each other's lines. */
  #firstNameOf(log: string): string {
    let file = log;
    try {
      file = behindLinks(log);
      file = join(realpathSync(dirname(file)), basename(file));
    } catch {
      // Its folder may not exist yet, and any other fault shows at the first write.
    }
    if (!this.#logNames.has(file)) this.#logNames.set(file, log);
    return this.#logNames.get(file)!;
  }

  #stateIn(store: DiskStore): State {
    store.onReadFailure = (error) => this.listener.failed(error);
    return new State(store);
  }

  async #commitNow(): Promise<boolean> {
    if (this.#isAbandoned) return false;
    const files = this.#seal();
    for (let failures = 0; !this.#isAbandoned; failures++) {
      try {
        await this.#write(files);
        this.#sealedBytes = 0;
        if (failures > 0) this.listener.recovered();
        for (const message of this.#mendings.splice(0)) this.listener.mended(message);
        this.listener.committed();
        return true;
      } catch (error) {
        if (!isOutOfSpace(error)) {
          this.listener.failed(error as Error);
          break;
        }
        if (failures === 0) this.listener.stalled(error as Error);
        await sleep(RETRY_MS);
      }
    }
    return false;
  }

  #seal(): CommittedFile[] {
    for (const { state, store } of [{ state: this.state, store: this.store }, ...this.#lasting.values()]) {
      state.stage();
      store.seal();
    }
    for (const file of this.#byPath.values()) file.seal();
    this.#sealedBytes = this.#openBytes;
    this.#openBytes = 0;
    this.#awaitingWriters = this.#timer ? [] : this.leftOpen;
    return [...this.#byPath.values()];
  }

  async #write(files: CommittedFile[]): Promise<void> {
    await this.#mend(files);
    await this.#announce(files);
    for (const file of files) if (file.writtenLength === undefined) this.#unsyncedFolders.add(dirname(file.path));
    const due = files.filter((file) => file.needsWriting);
    await forEachOf(due, (file) => file.write());
    await syncFoldersUpward(this.#unsyncedFolders);
    this.#unsyncedFolders.clear();

    const manifest = this.#manifestOf(files);
    const text = JSON.stringify(manifest);
    if (this.store.hasSealedChanges || this.store.needsReopening || text !== JSON.stringify(this.#manifest))
      await this.store.flush([[MANIFEST_KEY, text]]);
    this.#manifest = manifest;
    for (const file of files) await this.#claim(file);

    for (const { store } of this.#lasting.values()) if (store.hasSealedChanges) await store.flush();
    for (const file of files) if (file.isComplete) await file.release();
    await applyRenames(manifest, this.jobDir);
    for (const file of files) if (file.isComplete) this.#byPath.delete(file.path);
  }

  async #mend(files: CommittedFile[]): Promise<void> {
    await forEachOf(files, async (file) => {
      const loss = await file.loss();
      if (loss === undefined) return;
      // Its state has gone along, so files under the old name would belong to no crawl.
      if (this.#isJobMoved()) throw new Error(`${this.jobDir} was moved or removed. Continue the job where it is now`);
      try {
        const message = await file.mend(loss);
        if (message !== undefined) this.#mendings.push(message);
        this.#awaitingRoom.delete(file);
      } catch (error) {
        if (isOutOfSpace(error)) this.#tellOfHeldRoom(file);
        throw error;
      }
    });
  }

  #tellOfHeldRoom(file: CommittedFile): void {
    if (this.#awaitingRoom.has(file)) return;
    this.#awaitingRoom.add(file);
    this.listener.mended(
      `${file.path} was taken away while it was still being written. That frees no room, and restoring it needs ${file.writtenLength} bytes more.`,
    );
  }

  async #claim(file: CommittedFile): Promise<void> {
    const { path, writtenLength: length = 0 } = file;
    const { folder } = this.store;
    const isNew = !this.#claimedLengths.has(file);
    const claimed = this.#claimedLengths.get(file) ?? (needsClaim(path, this.jobDir) ? -1 : Infinity);
    this.#claimedLengths.set(file, Math.max(claimed, length));
    if (claimed < length) await writeClaim(path, folder, length);
    else if (isNew && path.endsWith(OPEN) && folder !== usualStoreOf(this.jobDir)) await writeClaim(path, folder);
  }

  /** Recovery must know of a file before any uncommitted byte is in it. */
  async #announce(files: CommittedFile[]): Promise<void> {
    const unknown = files.filter((file) => !(this.#nameOf(file.path) in this.#manifest.files) && file.needsWriting);
    if (unknown.length === 0) return;
    const lengths = Object.fromEntries(unknown.map((file) => [this.#nameOf(file.path), file.writtenLength ?? null]));
    const manifest: Manifest = { files: { ...this.#manifest.files, ...lengths }, renames: [], lasting: [] };
    await this.store.writeNow([[MANIFEST_KEY, JSON.stringify(manifest)]]);
    this.#manifest = manifest;
  }

  #manifestOf(files: CommittedFile[]): Manifest {
    const manifest: Manifest = emptyManifest();
    // One bean may commit while it starts, before another has taken up its file again.
    for (const name of this.#awaitingWriters.map((path) => this.#nameOf(path))) {
      if (name in this.#manifest.files && !files.some(({ path }) => this.#nameOf(path) === name))
        manifest.files[name] = this.#manifest.files[name]!;
    }
    for (const { path, finalPath, isComplete, writtenLength } of files) {
      if (!isComplete) manifest.files[this.#nameOf(path)] = writtenLength ?? null;
      else if (finalPath !== undefined) manifest.renames.push([this.#nameOf(path), this.#nameOf(finalPath)]);
    }
    for (const [folder, { store }] of this.#lasting) {
      if (store.hasSealedChanges) manifest.lasting.push([this.#nameOf(folder), store.sealedChanges()]);
    }
    return manifest;
  }

  #nameOf(path: string): string {
    return storedPath(this.jobDir, path);
  }
}

/** Side by side. It fails only once all work is over. */
async function forEachOf(files: CommittedFile[], work: (file: CommittedFile) => Promise<void>): Promise<void> {
  for (const [at, result] of (await Promise.allSettled(files.map(work))).entries())
    if (result.status === 'rejected') throw withPath(result.reason as NodeJS.ErrnoException, files[at]!.path);
}
