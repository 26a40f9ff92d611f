import type { KeyValueStore } from './key-value-store.js';

const ITEMS_PER_CHUNK = 16;
const CHUNKS_PER_SLICE = 128;
/** Stands in a chunk for a line that was removed from the middle. */
const GAP = '';

/** The part of a list that its owner stores. */
export type FifoState = [firstChunk: number, nextChunk: number, taken: number, ...tail: string[]];

/**
 * A first-in, first-out list of lines, none empty, that needs only lookups by key, no iterator. Full chunks go to the
 * store; the newest few lines stay in the owner's record.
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
    /** An owner that removes lines by `sift` stores this beside the state. */
    public gaps = 0,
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
    return (this.#nextChunk - this.#firstChunk) * ITEMS_PER_CHUNK - this.#taken - this.gaps + this.#tail.length;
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
    this.#advance();
    this.#passGaps();
    return line;
  }

  /**
   * Shows the lines of one slice, and then removes those that are unwanted. Returns where the next slice starts, if there
   * is one; the first starts at 0. The list may change between two slices.
   */
  sift(from: number, isUnwanted: (line: string, isFirst: boolean) => boolean): number | undefined {
    const start = Math.max(from, this.#firstChunk);
    const end = Math.min(start + CHUNKS_PER_SLICE, this.#nextChunk);
    const thinned: [chunk: number, lines: string[], removed: number][] = [];
    for (let chunk = start; chunk < end; chunk++) {
      const lines = this.#read(chunk);
      const first = chunk === this.#firstChunk ? this.#taken : -1;
      const left = lines.map((line, at) =>
        at >= first && line !== GAP && isUnwanted(line, at === first) ? GAP : line,
      );
      const removed = left.filter((line, at) => line !== lines[at]).length;
      if (removed > 0) thinned.push([chunk, left, removed]);
    }
    const isLast = end === this.#nextChunk;
    const hasChunks = this.#firstChunk < this.#nextChunk;
    if (isLast) this.#tail = this.#tail.filter((line, at) => !isUnwanted(line, !hasChunks && at === 0));
    for (const [chunk, lines, removed] of thinned) this.#replace(chunk, lines, removed);
    this.#passGaps();
    return isLast ? undefined : end;
  }

  /** The list may change meanwhile. */
  *[Symbol.iterator](): Generator<string> {
    for (let chunk = 0; (chunk = Math.max(chunk, this.#firstChunk)) < this.#nextChunk; chunk++) {
      const lines = this.#read(chunk).slice(chunk === this.#firstChunk ? this.#taken : 0);
      for (const line of lines) if (line !== GAP) yield line;
    }
    yield* [...this.#tail];
  }

  #replace(chunk: number, lines: string[], removed: number): void {
    this.gaps += removed;
    this.#head = undefined;
    // The first line often stays, being in use. It moves up, so that one `shift` need not pass millions of gaps.
    if (chunk === this.#firstChunk + 1 && lines.every((line) => line === GAP)) {
      lines = this.#read(this.#firstChunk);
      this.store.delete(this.#keyOf(this.#firstChunk++));
      this.gaps -= ITEMS_PER_CHUNK;
    }
    this.store.put(this.#keyOf(chunk), lines.join('\n'));
  }

  #advance(): void {
    if (++this.#taken < ITEMS_PER_CHUNK) return;
    this.store.delete(this.#keyOf(this.#firstChunk++));
    this.#taken = 0;
    this.#head = undefined;
  }

  #passGaps(): void {
    for (; this.gaps > 0 && this.peek() === GAP; this.gaps--) this.#advance();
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
