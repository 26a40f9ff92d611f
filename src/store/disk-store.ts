import { rmSync } from 'node:fs';
import type { ClassicLevel } from 'classic-level';
import { fromStored, toStored } from './empty-values.js';
import { exists } from './exists.js';
import { KeyFilter } from './key-filter.js';
import type { Change, KeyValueStore } from './key-value-store.js';
import { Lookup } from './lookup/lookup.js';
import { compareKeys } from './memory-store.js';
import { newLevel } from './new-level.js';
import { openWhole } from './open-whole.js';
import { storeErrorOf, type StoreError } from './store-error.js';
import { isHalfMade, NO_LOGS, verifyLogs, verifyStore } from './verify/verify-store.js';
import { noteWriteCount } from './write-count.js';

const DELETED = null;
type Changes = Map<string, string | typeof DELETED>;
type Page = [key: string, value: string][];

const LEVEL_OPTIONS = {
  blockSize: 8 << 10,
  writeBufferSize: 8 << 20,
  maxFileSize: 16 << 20,
  cacheSize: 8 << 20,
  // The least that it takes. It maps these files, so what it reads of them counts as the process's memory.
  maxOpenFiles: 74,
};
const ENTRIES_PER_READ = 1000;
const WRITTEN_FILTER_BYTES = 16 << 20;

/**
 * A store on LevelDB that gathers changes in memory and writes them as one atomic batch.
 * `seal` fixes what the next `flush` writes, so the crawl can go on changing keys meanwhile.
 */
export class DiskStore implements KeyValueStore {
  /** Hears of it before the reader does, who may catch the error and leave its changes half made. */
  onReadFailure: ((error: StoreError) => void) | undefined;
  #open: Changes = new Map();
  #sealed: Changes = new Map();
  #needsReopening = false;
  #lookup: Lookup;
  /**
   * No iterator may outlast two writes. Tables would then hold several values of a key, and LevelDB 1.20 can move the
   * newer below the older, which brings the older back. So an iterator reads one page, and a write waits for it.
   */
  readonly #readings = new Set<Promise<Page>>();
  /** Settles when the latest closing for a while is over. It never rejects. */
  #reopened: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly level: ClassicLevel,
    /** Spares most new keys a lookup. Only a store that began empty knows all its keys. */
    private readonly written: KeyFilter | undefined,
    private writeCount: number,
  ) {
    this.#lookup = new Lookup(level);
  }

  /** Refuses a damaged store. The caller makes sure that no other process is using it. */
  static async open(folder: string): Promise<DiskStore> {
    if (exists(folder) && isHalfMade(folder)) rmSync(folder, { recursive: true });
    const isNew = !exists(folder);
    const logs = isNew ? NO_LOGS : verifyStore(folder);
    const level = newLevel(folder, LEVEL_OPTIONS);
    const writeCount = await openWhole(level, logs);
    return new DiskStore(level, isNew ? new KeyFilter(WRITTEN_FILTER_BYTES) : undefined, writeCount);
  }

  get folder(): string {
    return this.level.location;
  }

  get pendingChanges(): number {
    return this.#open.size + this.#sealed.size;
  }

  get unsealedChanges(): number {
    return this.#open.size;
  }

  get hasSealedChanges(): boolean {
    return this.#sealed.size > 0;
  }

  /** It cannot be read until a write has gone through. */
  get needsReopening(): boolean {
    return this.#needsReopening;
  }

  get(key: string): string | undefined {
    if (this.written?.mayHave(key) === false) return undefined;
    let value = this.#open.get(key);
    if (value === undefined) value = this.#sealed.get(key);
    if (value !== undefined) return value ?? undefined;
    try {
      const stored = this.#lookup.get(key);
      return stored && fromStored(stored);
    } catch (error) {
      const failure = storeErrorOf(error);
      if (this.level.status === 'open') this.onReadFailure?.(failure);
      throw failure;
    }
  }

  put(key: string, value: string): void {
    this.written?.add(key);
    this.#open.set(key, value);
  }

  delete(key: string): void {
    this.#open.set(key, DELETED);
  }

  async *entries(prefix: string): AsyncIterable<[string, string]> {
    const unwritten = [...new Map([...this.#sealed, ...this.#open])]
      .filter(([key]) => key.startsWith(prefix))
      .sort(([a], [b]) => compareKeys(b, a));
    for await (const page of this.#writtenPages(prefix)) {
      for (const entry of page) {
        let order = -1;
        while (unwritten.length > 0 && compareKeys(unwritten.at(-1)![0], entry[0]) <= 0) {
          const [key, value] = unwritten.pop()!;
          order = compareKeys(key, entry[0]);
          if (value !== DELETED) yield [key, value];
        }
        if (order !== 0) yield [entry[0], fromStored(entry[1])];
      }
    }
    for (const [key, value] of unwritten.reverse()) if (value !== DELETED) yield [key, value];
  }

  /** Moves the changes so far into the next batch. */
  seal(): void {
    if (this.#sealed.size === 0) [this.#sealed, this.#open] = [this.#open, this.#sealed];
    for (const [key, value] of this.#open) this.#sealed.set(key, value);
    this.#open.clear();
  }

  sealedChanges(): Change[] {
    return [...this.#sealed];
  }

  /** Writes the sealed changes and these further ones durably, all or none. After a failure it can be tried again. */
  async flush(further: readonly Change[] = []): Promise<void> {
    await this.#write(this.#sealed, further);
    this.#sealed = new Map();
  }

  /** Writes these changes durably, ahead of all that are pending. */
  async writeNow(changes: readonly Change[]): Promise<void> {
    await this.#write(changes);
  }

  /**
   * LevelDB rearranges its files in the background, so they can be copied only while it is closed.
   * Opening it again takes room on the disk. If that fails, it is left to the next write.
   */
  async whileClosed(work: () => Promise<void>): Promise<void> {
    await this.#closeFor(() => work().finally(() => this.#reopen().catch(() => (this.#needsReopening = true))));
  }

  async close(): Promise<void> {
    await this.level.close();
    this.#lookup.close();
    this.#lookup = new Lookup(this.level);
  }

  /** Whoever waits for a page has no change half made, so a fault that may pass is theirs alone. */
  #failedListing(cause: unknown): StoreError {
    const error = storeErrorOf(cause);
    if (error.code === 'ERR_STORE_DAMAGED') this.onReadFailure?.(error);
    return error;
  }

  async #reopen(): Promise<void> {
    this.writeCount = await openWhole(this.level, verifyLogs(this.level.location));
  }

  #closeFor(workAndReopen: () => Promise<unknown>): Promise<unknown> {
    const done = this.close().then(workAndReopen);
    this.#reopened = done.catch(() => {});
    return done;
  }

  /** Closing the store ends its iterators, so a page that was being read then is read again. */
  async *#writtenPages(prefix: string): AsyncIterable<Page> {
    for (let start: { gte: string } | { gt: string } = { gte: prefix }; ;) {
      const reopened = this.#reopened;
      await reopened;
      if (reopened !== this.#reopened) continue;
      const reading = this.#readPage({ ...start, lt: `${prefix}\u{10ffff}` });
      this.#readings.add(reading);
      const page = await reading
        .catch((error: unknown) =>
          reopened === this.#reopened ? Promise.reject(this.#failedListing(error)) : undefined,
        )
        .finally(() => this.#readings.delete(reading));
      if (page === undefined) continue;
      if (page.length === 0) return;
      start = { gt: page.at(-1)![0] };
      yield page;
    }
  }

  async #readPage(range: { gte?: string; gt?: string; lt: string }): Promise<Page> {
    const iterator = this.level.iterator({ ...range, highWaterMarkBytes: 1 << 18 });
    return iterator.nextv(ENTRIES_PER_READ).finally(() => iterator.close());
  }

  async #write(...lists: Iterable<Change>[]): Promise<void> {
    await Promise.allSettled(this.#readings);
    try {
      // After a failed write LevelDB's log may end in half a record, behind which later ones would be lost.
      if (this.#needsReopening) await this.#closeFor(() => this.#reopen());
      this.#needsReopening = true;
      const batch = this.level.batch();
      for (const changes of lists) {
        const isKnown = changes === this.#sealed;
        for (const [key, value] of changes) {
          if (!isKnown) this.written?.add(key);
          this.#lookup.beforeWriting(key);
          if (typeof value === 'string') batch.put(key, toStored(value));
          else batch.del(key);
        }
      }
      const { length } = batch;
      await batch.write({ sync: true });
      noteWriteCount(this.level.location, (this.writeCount += length));
      this.#lookup.afterWriting();
      this.#needsReopening = false;
    } catch (error) {
      throw storeErrorOf(error);
    }
  }
}
