import { ScriptError } from '../script-error.js';
import {
  areEqual,
  closureOf,
  compare,
  display,
  facade,
  isTrue,
  itemsOf,
  mapEntry,
  methods,
  numberOf,
  textOf,
  type Value,
} from './values.js';

type Collection = Value[] | Set<Value>;

/** Hears of each change to a collection, with the items if they were only added at its end. */
export type Watcher = (added?: Value[]) => void;

const watchers = new WeakMap<object, Watcher>();

export function watched<T extends object>(collection: T, watcher: Watcher): T {
  watchers.set(collection, watcher);
  return collection;
}

export function changed(collection: object, added?: Value[]): void {
  watchers.get(collection)?.(added);
}

export function checkIndex(index: number, length: number): number {
  if (index >= 0 && index < length) return index;
  throw new ScriptError('java.lang.IndexOutOfBoundsException', `Index ${index} out of bounds for length ${length}`);
}

/** Groovy counts a negative index from the end. */
export const fromEnd = (index: Value, length: number): number => numberOf(index) + (numberOf(index) < 0 ? length : 0);

const sizeOf = (self: Collection): number => (self instanceof Set ? self.size : self.length);

const oneOrMany = (value: Value): Value[] => (Array.isArray(value) || value instanceof Set ? itemsOf(value) : [value]);

function contains(self: Collection, item: Value): boolean {
  if (self instanceof Set && (self.has(item) || typeof item === 'string')) return self.has(item);
  return itemsOf(self).some((each) => areEqual(each, item));
}

function addAll(self: Collection, items: Value[]): boolean {
  const before = sizeOf(self);
  for (const item of items) {
    if (self instanceof Set) self.add(item);
    else self.push(item);
  }
  if (sizeOf(self) === before) return false;
  changed(self, items);
  return true;
}

function refill<T extends Collection>(self: T, items: Value[]): T {
  if (self instanceof Set) self.clear();
  else self.length = 0;
  for (const item of items) {
    if (self instanceof Set) self.add(item);
    else self.push(item);
  }
  changed(self);
  return self;
}

/** `which` is a closure, or a collection of the items. */
function removeWhere(self: Collection, which: Value, isRemoved: boolean): boolean {
  const holds = typeof which === 'function' ? asTest(which) : (item: Value) => contains(oneOrMany(which), item);
  const kept = itemsOf(self).filter((item) => holds(item) !== isRemoved);
  return kept.length < sizeOf(self) && Boolean(refill(self, kept));
}

function remove(self: Collection, item: Value): boolean {
  if (self instanceof Set && self.delete(item)) {
    changed(self);
    return true;
  }
  const items = itemsOf(self);
  const at = items.findIndex((each) => areEqual(each, item));
  return at >= 0 && Boolean(refill(self, items.toSpliced(at, 1)));
}

/** A closure of two parameters gets a map's key and value. */
function asAction(value: Value): (item: Value) => Value {
  if (value === undefined) return (item) => item;
  const action = closureOf(value);
  return (item) => (action.length === 2 && mapEntry.is(item) ? action(...item.self) : action(item));
}

function asTest(value: Value): (item: Value) => boolean {
  const action = asAction(value);
  return (item) => isTrue(action(item));
}

function sorted(self: Value, order: Value): Value[] {
  if (typeof order === 'function' && order.length === 2)
    return itemsOf(self).sort((a, b) => numberOf(closureOf(order)(a, b)));
  const keyOf = asAction(order);
  return itemsOf(self).sort((a, b) => compare(keyOf(a), keyOf(b)));
}

function sameKind(model: Value, items: Value[]): Value {
  return model instanceof Map ? new Map(items.map(mapEntry.from)) : model instanceof Set ? new Set(items) : items;
}

const iterator = facade<{ of: Collection; items: Value[]; at: number }>('java.util.Iterator', {
  hasNext: ({ items, at }) => at < items.length,
  next: (self) => self.items[checkIndex(self.at++, self.items.length)],
  remove: ({ of, items, at }) => void remove(of, items[checkIndex(at - 1, items.length)]),
});

/** Groovy's methods on anything that a loop can run over. */
export const loopMethods = methods<Value>({
  'each forEach'(self, action) {
    itemsOf(self).forEach(asAction(action));
    return self;
  },
  eachWithIndex(self, action) {
    itemsOf(self).forEach((item, index) => closureOf(action)(item, index));
    return self;
  },
  find: (self, test) => itemsOf(self).find(asTest(test)),
  findAll: (self, test) => sameKind(self, itemsOf(self).filter(asTest(test))),
  findIndexOf: (self, test) => itemsOf(self).findIndex(asTest(test)),
  collect: (self, action) => itemsOf(self).map(asAction(action)),
  any: (self, test) => itemsOf(self).some(asTest(test)),
  every: (self, test) => itemsOf(self).every(asTest(test)),
  count: (self, test) =>
    itemsOf(self).filter(typeof test === 'function' ? asTest(test) : (item) => areEqual(item, test)).length,
  join: (self, separator) =>
    itemsOf(self)
      .map((item) => display(item))
      .join(textOf(separator ?? '')),
  sort: (self, order) =>
    Array.isArray(self)
      ? refill(self, sorted(self, order))
      : self instanceof Map
        ? sameKind(self, sorted(self, order))
        : sorted(self, order),
  'toList toArray': (self) => itemsOf(self),
});

export const collectionMethods = methods<Collection>({
  size: sizeOf,
  isEmpty: (self) => sizeOf(self) === 0,
  contains,
  add: (self, item) => addAll(self, [item]),
  addAll: (self, items) => addAll(self, itemsOf(items)),
  leftShift(self, item) {
    addAll(self, [item]);
    return self;
  },
  remove,
  'removeAll removeIf': (self, which) => removeWhere(self, which, true),
  retainAll: (self, which) => removeWhere(self, which, false),
  clear: (self) => void refill(self, []),
  plus: (self, more) => sameKind(self, [...self, ...oneOrMany(more)]),
  minus: (self, less) =>
    sameKind(
      self,
      itemsOf(self).filter((item) => !contains(oneOrMany(less), item)),
    ),
  iterator: (self) => iterator({ of: self, items: itemsOf(self), at: 0 }),
  getAt(self, index) {
    const items = Array.isArray(self) ? self : itemsOf(self);
    return items[checkIndex(fromEnd(index, items.length), Infinity)];
  },
  'first getFirst': (self) => itemsOf(self)[checkIndex(0, sizeOf(self))],
  'last getLast': (self) => itemsOf(self)[checkIndex(sizeOf(self) - 1, sizeOf(self))],
});

function splice(self: Value[], at: number, count: number, ...items: Value[]): Value {
  const [old] = self.splice(checkIndex(at, self.length + 1 - count), count, ...items);
  changed(self);
  return old;
}

export const listMethods = methods<Value[]>({
  get: (self, index) => self[checkIndex(numberOf(index), self.length)],
  set: (self, index, item) => splice(self, numberOf(index), 1, item),
  putAt: (self, index, item) => splice(self, fromEnd(index, self.length), Number(index !== self.length), item),
  add: (self, first, item) => (item === undefined ? addAll(self, [first]) : splice(self, numberOf(first), 0, item)),
  remove: (self, which) => (typeof which === 'number' ? splice(self, which, 1) : remove(self, which)),
  indexOf: (self, item) => self.findIndex((each) => areEqual(each, item)),
  reverse: (self) => self.toReversed(),
});
