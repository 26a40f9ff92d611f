/** A change to one key; null deletes it. */
export type Change = readonly [key: string, value: string | null];

/** Ordered text keys and values. A write is visible at once, and durable once it has been committed. */
export interface KeyValueStore {
  get(key: string): string | undefined;
  put(key: string, value: string): void;
  delete(key: string): void;
  /** The entries whose key starts with the prefix, in the order of their keys' UTF-8 bytes. Changes made meanwhile may show. */
  entries(prefix: string): AsyncIterable<[key: string, value: string]>;
}
