import { changed } from './collections.js';
import { areEqual, itemsOf, mapEntry, methods, type Value } from './values.js';

type AnyMap = Map<Value, Value>;

function put(self: AnyMap, key: Value, value: Value): Value {
  const old = self.get(key);
  self.set(key, value);
  changed(self);
  return old;
}

export const mapMethods = methods<AnyMap>({
  size: (self) => self.size,
  isEmpty: (self) => self.size === 0,
  'get getAt': (self, key) => self.get(key),
  getOrDefault: (self, key, otherwise) => (self.has(key) ? self.get(key) : otherwise),
  containsKey: (self, key) => self.has(key),
  containsValue: (self, value) => [...self.values()].some((each) => areEqual(each, value)),
  'put putAt': put,
  putAll: (self, more) => itemsOf(more).forEach((entry) => put(self, ...mapEntry.from(entry))),
  remove(self, key) {
    const old = self.get(key);
    if (self.delete(key)) changed(self);
    return old;
  },
  clear(self) {
    self.clear();
    changed(self);
  },
  keySet: (self) => new Set(self.keys()),
  values: (self) => [...self.values()],
  entrySet: (self) => itemsOf(self),
});
