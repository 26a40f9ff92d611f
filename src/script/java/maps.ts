import { isSorted, JavaMap, JavaSet } from './keyed.js';
import { areEqual, closureOf, itemsOf, mapEntry, methods, type Value } from './values.js';
import { changed, viewWith } from './watchers.js';

type AnyMap = Map<Value, Value>;

function put(self: AnyMap, key: Value, value: Value): Value {
  if (self instanceof JavaMap && self.exchange) return self.exchange(key, value ?? null);
  const old = self.get(key);
  self.set(key, value);
  changed(self, { key });
  return old;
}

function get(self: AnyMap, key: Value, otherwise: Value): Value {
  if (self.has(key)) return self.get(key);
  if (otherwise === undefined && self instanceof JavaMap) otherwise = self.fallback?.(key);
  if (otherwise !== undefined) put(self, key, otherwise);
  return otherwise;
}

/** What is removed from it leaves the map too. */
function viewOf<T extends object>(self: AnyMap, view: T, keyOf: (item: Value) => Value): T {
  return viewWith(view, (removed) => {
    for (const item of removed) self.delete(keyOf(item));
    changed(self);
  });
}

function valuesOf(self: AnyMap): Value[] {
  const entries = [...self];
  let keysByValue: Map<Value, Value[]> | undefined;
  const keyOf = (removed: Value): Value => {
    if (keysByValue === undefined) {
      keysByValue = new Map();
      for (const [key, value] of entries.toReversed())
        (keysByValue.get(value) ?? keysByValue.set(value, []).get(value)!).push(key);
    }
    return keysByValue.get(removed)?.pop();
  };
  return viewOf(
    self,
    entries.map(([, value]) => value),
    keyOf,
  );
}

export const mapMethods = methods<AnyMap>({
  size: (self) => self.size,
  isEmpty: (self) => self.size === 0,
  'get getAt': get,
  getOrDefault: (self, key, otherwise) => (self.has(key) ? self.get(key) : otherwise),
  containsKey: (self, key) => self.has(key),
  containsValue: (self, value) => [...self.values()].some((each) => areEqual(each, value)),
  'put putAt': put,
  putIfAbsent: (self, key, value) =>
    self instanceof JavaMap && self.putIfAbsent
      ? self.putIfAbsent(key, value)
      : (self.get(key) ?? put(self, key, value)),
  putAll(self, more) {
    for (const [key, value] of itemsOf(more).map(mapEntry.from)) put(self, key, value);
  },
  remove(self, key) {
    if (self instanceof JavaMap && self.exchange) return self.exchange(key);
    const old = self.get(key);
    if (self.delete(key)) changed(self);
    return old;
  },
  clear(self) {
    self.clear();
    changed(self);
  },
  keySet: (self) => viewOf(self, new JavaSet(self.keys(), isSorted(self)), (key) => key),
  values: valuesOf,
  entrySet: (self) => viewOf(self, itemsOf(self), (entry) => mapEntry.from(entry)[0]),
});

/** Those that Groovy adds. */
export const groovyMapMethods = methods<AnyMap>({
  plus: (self, more) => new JavaMap([...itemsOf(self), ...itemsOf(more)].map(mapEntry.from), isSorted(self)),
  withDefault: (self, fallback) => Object.assign(new JavaMap(self, isSorted(self)), { fallback: closureOf(fallback) }),
});
