import type { KeyValueStore } from './key-value-store.js';

export const compareKeys = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** A store that ends with its process. */
export class MemoryStore implements KeyValueStore {
  readonly #values = new Map<string, string>();

  get(key: string): string | undefined {
    return this.#values.get(key);
  }

  put(key: string, value: string): void {
    this.#values.set(key, value);
  }

  delete(key: string): void {
    this.#values.delete(key);
  }

  async *entries(prefix: string): AsyncIterable<[string, string]> {
    yield* [...this.#values].filter(([key]) => key.startsWith(prefix)).sort(([a], [b]) => compareKeys(a, b));
  }
}
