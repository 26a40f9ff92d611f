import { BoundedCache } from './bounded-cache.js';
import type { KeyValueStore } from './key-value-store.js';

export interface Codec<T> {
  encode(value: T): string;
  decode(text: string, key: string): T;
}

export const jsonCodec = <T>(): Codec<T> => ({
  encode: (value) => JSON.stringify(value),
  decode: (text) => JSON.parse(text) as T,
});

const CACHED_RECORDS = 5000;

/** Records of one kind behind a bounded cache. A record that changes often is encoded once per commit. */
export class Table<T> {
  readonly #cache = new BoundedCache<string, T>(CACHED_RECORDS);
  readonly #changed = new Map<string, T>();

  constructor(
    private readonly store: KeyValueStore,
    private readonly prefix: string,
    private readonly codec: Codec<T>,
  ) {}

  get unstagedCount(): number {
    return this.#changed.size;
  }

  get(key: string): T | undefined {
    const cached = this.#cache.get(key);
    if (cached !== undefined) return cached;
    const record = this.#changed.get(key) ?? this.#read(key);
    if (record !== undefined) this.#cache.set(key, record);
    return record;
  }

  /** Also the way to say that a record from `get` was changed in place. */
  put(key: string, record: T): void {
    if (this.#changed.get(key) === record) return;
    this.#changed.set(key, record);
    // Only reading caches a record: of a million new ones, few are needed again soon.
    this.#cache.replace(key, record);
  }

  delete(key: string): void {
    this.#changed.delete(key);
    this.#cache.delete(key);
    this.store.delete(this.prefix + key);
  }

  /** Copies of the records, in key order. */
  async *entries(isWanted?: (key: string) => boolean): AsyncIterable<[key: string, record: T]> {
    this.stage();
    for await (const [fullKey, text] of this.store.entries(this.prefix)) {
      const key = fullKey.slice(this.prefix.length);
      if (isWanted?.(key) ?? true) yield [key, this.codec.decode(text, key)];
    }
  }

  /** Hands the changed records to the store, ahead of a commit. */
  stage(): void {
    for (const [key, record] of this.#changed) this.store.put(this.prefix + key, this.codec.encode(record));
    this.#changed.clear();
  }

  #read(key: string): T | undefined {
    const text = this.store.get(this.prefix + key);
    return text === undefined ? undefined : this.codec.decode(text, key);
  }
}
