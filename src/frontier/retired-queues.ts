import { DiskFifo, type FifoState, type KeyValueStore } from '../store/index.js';

/** More than one, so that stale entries do not pile up at the front. */
const DROPS_PER_REMOVAL = 4;

/** The keys of retired queues, oldest first. A removed key leaves a stale entry, since finding it would read the list. */
export class RetiredQueues {
  readonly #entries: DiskFifo;

  constructor(
    private readonly store: KeyValueStore,
    private readonly prefix: string,
    state?: FifoState,
    public staleCount = 0,
  ) {
    this.#entries = new DiskFifo(store, prefix, state);
  }

  get state(): FifoState {
    return this.#entries.state;
  }

  get size(): number {
    return this.#entries.size - this.staleCount;
  }

  push(key: string): void {
    this.#entries.push(key);
  }

  shift(): string | undefined {
    while (this.#dropStale());
    return this.#entries.shift();
  }

  /** The key must be listed. */
  remove(key: string): void {
    this.#addStale(key, 1);
    for (let drops = 0; drops < DROPS_PER_REMOVAL && this.#dropStale();) drops++;
  }

  *[Symbol.iterator](): Iterator<string> {
    const passed = new Map<string, number>();
    for (const key of this.#entries) {
      const count = passed.get(key) ?? 0;
      if (count < this.#staleOf(key)) passed.set(key, count + 1);
      else yield key;
    }
  }

  #dropStale(): boolean {
    if (this.staleCount === 0 || this.#staleOf(this.#entries.peek()!) === 0) return false;
    this.#addStale(this.#entries.shift()!, -1);
    return true;
  }

  /** A queue may retire again, so only this many of its first entries are stale. */
  #staleOf(key: string): number {
    return this.staleCount === 0 ? 0 : Number(this.store.get(this.#staleKeyOf(key)) ?? 0);
  }

  #addStale(key: string, change: number): void {
    const count = this.#staleOf(key) + change;
    this.staleCount += change;
    if (count === 0) this.store.delete(this.#staleKeyOf(key));
    else this.store.put(this.#staleKeyOf(key), String(count));
  }

  #staleKeyOf(key: string): string {
    return `${this.prefix}\t${key}`;
  }
}
