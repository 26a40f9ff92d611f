// A script may get a copy where Java gives the thing itself. A watcher passes on what happens to the copy.
import type { Value } from './values.js';

/** Empty, unless items were only added at the end, or only removed, or one key or place was filled. */
export interface Change {
  added?: Value[];
  removed?: Value[];
  key?: Value;
  /** Where an item was put into a list, and how many it replaced. */
  place?: [at: number, replaced: number];
}

const watchers = new WeakMap<object, (change: Change) => void>();
const views = new WeakSet<object>();

export function watched<T extends object>(collection: T, watcher: (change: Change) => void): T {
  watchers.set(collection, watcher);
  return collection;
}

/** An earlier watcher hears first. */
export function alsoWatched<T extends object>(collection: T, watcher: (change: Change) => void): T {
  const earlier = watchers.get(collection);
  return watched(collection, (change) => {
    earlier?.(change);
    watcher(change);
  });
}

export const isWatched = (collection: object): boolean => watchers.has(collection);

/** For a map's keys, values or entries. */
export function viewWith<T extends object>(collection: T, onRemoved: (items: Value[]) => void): T {
  views.add(collection);
  return watched(collection, ({ removed }) => removed && onRemoved(removed));
}

/** An array that stands for a list, and not for a view. */
export const isOwnList = (value: Value): value is Value[] => Array.isArray(value) && !views.has(value);

export function changed(collection: object, change: Change = {}): void {
  watchers.get(collection)?.(change);
}
