// JavaScript's sets and maps tell objects apart by identity, and Java's by their content.
import { Real } from './numbers.js';
import { compare, display, JavaObject, type Closure, type Value } from './values.js';

/** Undefined for a value that equals only itself. */
function contentOf(value: Value): string | undefined {
  if (typeof value !== 'object' || value === null) return `${typeof value} ${JSON.stringify(value)}`;
  if (value instanceof Real) return `real ${display(value)}`;
  if (value instanceof JavaObject) {
    const { className, identity } = value;
    return typeof identity === 'object' ? undefined : JSON.stringify([className, identity]);
  }
  const parts = Array.from(value as Iterable<Value>, contentOf);
  if (parts.includes(undefined)) return undefined;
  return Array.isArray(value) ? `[${parts.join()}]` : `{${parts.sort().join()}}`;
}

/** The objects among the keys of one collection. */
class ObjectKeys {
  #byContent: Map<string, Value> | undefined = undefined;

  /** The key that equals this one. */
  find(key: Value, use?: 'add' | 'delete'): Value {
    const content = typeof key === 'object' && key !== null ? contentOf(key) : undefined;
    if (content === undefined) return key;
    const found = this.#byContent?.get(content) ?? key;
    if (use === 'add') (this.#byContent ??= new Map()).set(content, found);
    if (use === 'delete') this.#byContent?.delete(content);
    return found;
  }
}

export class JavaSet extends Set<Value> {
  #keys = new ObjectKeys();

  constructor(
    items: Iterable<Value> = [],
    readonly isSorted = false,
  ) {
    super();
    for (const item of items) this.add(item);
  }

  override add(item: Value): this {
    return super.add(this.#keys.find(item, 'add'));
  }

  override has(item: Value): boolean {
    return super.has(this.#keys.find(item));
  }

  override delete(item: Value): boolean {
    return super.delete(this.#keys.find(item, 'delete'));
  }

  override clear(): void {
    this.#keys = new ObjectKeys();
    super.clear();
  }

  override [Symbol.iterator](): SetIterator<Value> {
    return this.isSorted ? new Set([...super.values()].sort(compare)).values() : super.values();
  }
}

export class JavaMap extends Map<Value, Value> {
  /** Groovy's `withDefault`. */
  fallback: Closure | undefined = undefined;
  #keys = new ObjectKeys();

  constructor(
    entries: Iterable<readonly [Value, Value, ...unknown[]]> = [],
    readonly isSorted = false,
  ) {
    super();
    for (const [key, value] of entries) this.set(key, value);
  }

  override set(key: Value, value: Value): this {
    return super.set(this.#keys.find(key, 'add'), value);
  }

  override get(key: Value): Value {
    return super.get(this.#keys.find(key));
  }

  override has(key: Value): boolean {
    return super.has(this.#keys.find(key));
  }

  override delete(key: Value): boolean {
    return super.delete(this.#keys.find(key, 'delete'));
  }

  override clear(): void {
    this.#keys = new ObjectKeys();
    super.clear();
  }

  /** A map that threads share does this in one step. */
  putIfAbsent?(key: Value, value: Value): Value;
  /** Likewise. It sets the key, or removes it if there is no value, and gives the value that was there. */
  exchange?(key: Value, value?: Value): Value;

  override [Symbol.iterator](): MapIterator<[Value, Value]> {
    const entries = super.entries();
    return this.isSorted ? new Map([...entries].sort(([a], [b]) => compare(a, b))).entries() : entries;
  }
}

export const isSorted = (value: Value): boolean =>
  (value instanceof JavaMap || value instanceof JavaSet) && value.isSorted;
