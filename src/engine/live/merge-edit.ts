import { isDeepStrictEqual } from 'node:util';
import type { Portable } from '../../script/index.js';

/** A value as a script hands it back: with patterns, constants and fractions as plain text and numbers. */
export function flattened(value: Portable): Portable {
  if (Array.isArray(value)) return value.map(flattened);
  if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, flattened(item)]));
  if (typeof value !== 'object' || value === null || value.is === 'object') return value;
  if (value.is === 'patterns') return value.texts;
  return value.is === 'real' ? value.value : value.text;
}

const keyOf = (item: Portable): string =>
  JSON.stringify(item, (_, part: unknown) => (part instanceof Map ? [...part] : part));

/**
 * In `rules.add(0, rules.remove(2))`, the outer copy is older than the removal, but the place is meant for the list as it
 * is now. Undefined if the item to be replaced has moved.
 */
export function putInPlace(
  current: Portable,
  before: Portable[],
  after: Portable[],
  [at, replaced]: [number, number],
): Portable[] | undefined {
  if (!Array.isArray(current) || (replaced > 0 && !isDeepStrictEqual(current[at], before[at]))) return undefined;
  return current.toSpliced(at, replaced, after[at] ?? null);
}

/** Carries the step from `before` to `after` over to `current`, and keeps whatever else has changed in that. */
export function mergeEdit(current: Portable, before: Portable, after: Portable): Portable {
  if (Array.isArray(current) && Array.isArray(before) && Array.isArray(after)) {
    if (current.length === before.length && current.every((item, at) => item === before[at])) return after;
    const [present, known, wanted] = [current, before, after].map((list) => new Set(list.map(keyOf)));
    return [
      ...after.filter((item) => present!.has(keyOf(item)) || !known!.has(keyOf(item))),
      ...current.filter((item) => !known!.has(keyOf(item)) && !wanted!.has(keyOf(item))),
    ];
  }
  if (!(current instanceof Map && before instanceof Map && after instanceof Map)) return after;
  const merged = new Map([...current].filter(([key]) => after.has(key) || !before.has(key)));
  for (const [key, item] of after) {
    const old = before.get(key);
    if (!isDeepStrictEqual(old, item)) merged.set(key, mergeEdit(current.get(key) ?? null, old ?? null, item));
  }
  return merged;
}
