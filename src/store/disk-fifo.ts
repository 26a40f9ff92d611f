import type { KeyValueStore } from './key-value-store.js';

const ITEMS_PER_CHUNK = 16;

/** The part of a list that its owner stores. */
export type FifoState = [firstChunk: number, nextChunk: number, taken: number, ...tail: string[]];

/**
 * A first-in, first-out list of lines that needs only lookups by key, no iterator. Full chunks go to the store and never
 * change; the newest few lines stay in the owner's record.
 */
export class DiskFifo {
  #firstChunk: number;
  #nextChunk: number;
  /** Lines already taken from the first chunk. */
  #taken: number;
  #tail: string[];
  #head: string[] | undefined = undefined;

  constructor(
    private readonly store: KeyValueStore,
    private readonly prefix: string,
    state?: FifoState,
  ) {
    this.#firstChunk = state?.[0] ?? 0;
    this.#nextChunk = state?.[1] ?? 0;
    this.#taken = state?.[2] ?? 0;
    this.#tail = state ? (state.slice(3) as string[]) : [];
  }

  get state(): FifoState {
    return [this.#firstChunk, this.#nextChunk, this.#taken, ...this.#tail];
  }

  get size(): number {
    return (this.#nextChunk - this.#firstChunk) * ITEMS_PER_CHUNK - this.#taken + this.#tail.length;
  }

  push(line: string): void {
    if (this.#tail.push(line) < ITEMS_PER_CHUNK) return;
    this.store.put(this.#keyOf(this.#nextChunk++), this.#tail.join('\n'));
    this.#tail = [];
  }

  peek(): string | undefined {
    if (this.#firstChunk === this.#nextChunk) return this.#tail[0];
    return (this.#head ??= this.#read(this.#firstChunk))[this.#taken];
  }

  shift(): string | undefined {
    if (this.#firstChunk === this.#nextChunk) return this.#tail.shift();
    const line = this.peek();
    if (++this.#taken === ITEMS_PER_CHUNK) {
      this.store.delete(this.#keyOf(this.#firstChunk++));
      this.#taken = 0;
      this.#head = undefined;
    }
    return line;
  }

  *[Symbol.iterator](): Generator<string> {
    for (let chunk = this.#firstChunk; chunk < this.#nextChunk; chunk++) {
      yield* this.#read(chunk).slice(chunk === this.#firstChunk ? this.#taken : 0);
    }
    yield* this.#tail;
  }

  #keyOf(chunk: number): string {
    return this.prefix + chunk.toString(36);
  }

  #read(chunk: number): string[] {
    const text = this.store.get(this.#keyOf(chunk));
    if (text === undefined) throw new Error(`the stored list ${JSON.stringify(this.prefix)} lacks its part ${chunk}`);
    return text.split('\n');
  }
}
