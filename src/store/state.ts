import type { KeyValueStore } from './key-value-store.js';
import { jsonCodec, Table, type Codec } from './table.js';

/** Divides one store among its users. Names are part of the stored format and stand in every key: keep them short. */
export class State {
  readonly #names = new Set<string>();
  readonly #stagers: (() => void)[] = [];
  readonly #tables: { readonly unstagedCount: number }[] = [];

  constructor(readonly store: KeyValueStore) {}

  /** The changed records that the store does not know of yet. */
  get unstagedCount(): number {
    return this.#tables.reduce((sum, table) => sum + table.unstagedCount, 0);
  }

  table<T>(name: string, codec: Codec<T> = jsonCodec()): Table<T> {
    const table = new Table(this.store, this.reserve(name), codec);
    this.beforeCommit(() => table.stage());
    this.#tables.push(table);
    return table;
  }

  /** A small JSON object that its owner changes in place. It is saved with every commit, and found again on resume. */
  keep<T extends object>(name: string, initial: T): T {
    const key = this.reserve(name);
    let saved = this.store.get(key);
    const value = saved === undefined ? initial : { ...initial, ...(JSON.parse(saved) as T) };
    this.beforeCommit(() => {
      const text = JSON.stringify(value);
      if (text !== saved) this.store.put(key, (saved = text));
    });
    return value;
  }

  /** The key prefix for a user that works on the store directly. */
  reserve(name: string): string {
    if (this.#names.has(name)) throw new Error(`the state name "${name}" is already in use`);
    this.#names.add(name);
    return `${name}\t`;
  }

  /** A later user may build on an earlier one, so the later is staged first. */
  beforeCommit(stage: () => void): void {
    this.#stagers.unshift(stage);
  }

  stage(): void {
    for (const stage of this.#stagers) stage();
  }
}
