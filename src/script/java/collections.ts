import { ScriptError } from '../script-error.js';
import { isSorted, JavaMap, JavaSet } from './keyed.js';
import {
  areEqual,
  arrayOf,
  closureOf,
  compare,
  display,
  facade,
  isArray,
  isTrue,
  itemsOf,
  JavaObject,
  mapEntry,
  methods,
  numberOf,
  oneOrMany,
  textOf,
  type Collection,
  type Value,
} from './values.js';
import { changed, isOwnList } from './watchers.js';

export function checkIndex(index: number, length: number, of: 'Array' | 'String' | '' = ''): number {
  if (index >= 0 && index < length) return index;
  throw new ScriptError(
    `java.lang.${of}IndexOutOfBoundsException`,
    `Index ${index} out of bounds for length ${length}`,
  );
}

function itemAt(items: Value[], index: number): Value {
  if (index < 0 || index >= items.length) throw new ScriptError('java.util.NoSuchElementException', 'no such item');
  return items[index];
}

/** Groovy counts a negative index from the end. */
export function fromEnd(index: Value, length: number): number {
  const whole = Math.trunc(numberOf(index));
  return whole < 0 ? whole + length : whole;
}

const sizeOf = (self: Collection): number => (self instanceof Set ? self.size : self.length);

/** Others may equal an item with another key, as 1 does 1.0. */
const isFoundByKey = (item: Value): boolean =>
  typeof item === 'string' || (item instanceof JavaObject && typeof item.identity === 'string');

function isAmong(given: Value): (item: Value) => boolean {
  const items = new JavaSet(oneOrMany(given));
  return (item) => contains(items, item);
}

/** The item that equals this one, or undefined. */
function findIn(self: Collection, item: Value): Value {
  if (self instanceof Set && self.has(item)) return item;
  return self instanceof Set && isFoundByKey(item) ? undefined : itemsOf(self).find((each) => areEqual(each, item));
}

const contains = (self: Collection, item: Value): boolean => findIn(self, item) !== undefined;

function addAll(self: Collection, items: Value[]): boolean {
  const before = sizeOf(self);
  for (const item of items) {
    if (self instanceof Set) self.add(item);
    else self.push(item);
  }
  if (sizeOf(self) === before) return false;
  changed(self, { added: items });
  return true;
}

export function refill<T extends Collection>(self: T, items: Value[], removed?: Value[]): T {
  if (self instanceof Set) self.clear();
  else self.length = 0;
  for (const item of items) {
    if (self instanceof Set) self.add(item);
    else self.push(item);
  }
  changed(self, { removed });
  return self;
}

/** `which` is a closure, or a collection of the items. */
function removeWhere(self: Collection, which: Value, isRemoved: boolean): boolean {
  const holds = typeof which === 'function' ? asTest(which) : isAmong(which);
  const [kept, removed]: [Value[], Value[]] = [[], []];
  for (const item of itemsOf(self)) (holds(item) === isRemoved ? removed : kept).push(item);
  return removed.length > 0 && Boolean(refill(self, kept, removed));
}

function remove(self: Collection, item: Value): boolean {
  const found = findIn(self, item);
  if (found === undefined) return false;
  if (self instanceof Set) self.delete(found);
  else self.splice(self.indexOf(found), 1);
  changed(self, { removed: [found] });
  return true;
}

/** A closure of two parameters gets a map's key and value. */
export function asAction(value: Value): (item: Value) => Value {
  if (value === undefined) return (item) => item;
  const action = closureOf(value);
  return (item) => (action.length === 2 && mapEntry.is(item) ? action(item.self[0], item.self[1]) : action(item));
}

function asTest(value: Value): (item: Value) => boolean {
  const action = asAction(value);
  return (item) => isTrue(action(item));
}

/** From a closure that compares two items or gives a key for one, or from nothing. */
export function orderBy(by: Value): (a: Value, b: Value) => number {
  if (typeof by === 'function' && by.length === 2) return (a, b) => numberOf(closureOf(by)(a, b));
  const keyOf = asAction(by);
  return (a, b) => compare(keyOf(a), keyOf(b));
}

function sort(self: Value, first: Value, second: Value): Value {
  const by = typeof first === 'boolean' ? second : first;
  if (self instanceof Map && by === undefined) return new JavaMap(self, true);
  const items = itemsOf(self).sort(orderBy(by));
  if (self instanceof Map) return new JavaMap(items.map(mapEntry.from));
  if (first === false || !Array.isArray(self)) return items;
  refill(self, items);
  return isOwnList(self) ? self : items;
}

export function copyOfKind(model: Value, items: Value[]): Value {
  if (model instanceof Map) return new JavaMap(items.map(mapEntry.from), isSorted(model));
  return model instanceof Set ? new JavaSet(items, isSorted(model)) : items;
}

const iterator = facade<{ of: Collection; items: Value[]; at: number; removals: number }>('java.util.Iterator', {
  'hasNext asBoolean': ({ items, at }) => at < items.length,
  next: (self) => itemAt(self.items, self.at++),
  remove(self) {
    const { of, items, at } = self;
    const [item, place] = [itemAt(items, at - 1), at - 1 - self.removals++];
    if (Array.isArray(of) && of[place] === item) splice(of, place, 1);
    else remove(of, item);
  },
});

/** Groovy's methods on anything that a loop can run over. */
export const loopMethods = methods<Value>({
  'each forEach'(self, action) {
    itemsOf(self).forEach(asAction(action));
    return self;
  },
  eachWithIndex(self, action) {
    itemsOf(self).forEach((item, index) =>
      closureOf(action)(...(closureOf(action).length === 3 ? mapEntry.from(item).slice(0, 2) : [item]), index),
    );
    return self;
  },
  find: (self, test) => itemsOf(self).find(asTest(test)),
  findAll: (self, test) => copyOfKind(self, itemsOf(self).filter(asTest(test))),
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
  sort,
  toList: (self) => itemsOf(self),
  toArray: (self, _type) => arrayOf(itemsOf(self)),
});

export const collectionMethods = methods<Collection>({
  size: sizeOf,
  isEmpty: (self) => sizeOf(self) === 0,
  contains,
  add: (self, item) => addAll(self, [item]),
  addAll: (self, items) => addAll(self, typeof items === 'string' ? [items] : itemsOf(items)),
  containsAll: (self, items) => oneOrMany(items).every((item) => contains(self, item)),
  leftShift(self, item) {
    addAll(self, [item]);
    return self;
  },
  'remove removeElement': remove,
  'removeAll removeIf': (self, which) => removeWhere(self, which, true),
  retainAll: (self, which) => removeWhere(self, which, false),
  clear: (self) => void refill(self, [], itemsOf(self)),
  plus: (self, more) => copyOfKind(self, [...self, ...oneOrMany(more)]),
  minus(self, less) {
    const isLess = isAmong(less);
    return copyOfKind(
      self,
      itemsOf(self).filter((item) => !isLess(item)),
    );
  },
  iterator: (self) => iterator({ of: self, items: itemsOf(self), at: 0, removals: 0 }),
  getAt(self, index) {
    const items = Array.isArray(self) ? self : itemsOf(self);
    const at = fromEnd(index, items.length);
    return items[isArray(self) || at < 0 ? checkIndex(at, items.length, 'Array') : at];
  },
  'first getFirst': (self) => itemAt(itemsOf(self), 0),
  'last getLast': (self) => itemAt(itemsOf(self), sizeOf(self) - 1),
});

function splice(self: Value[], at: number, count: number, ...items: Value[]): Value {
  const old = self.splice(checkIndex(at, self.length + 1 - count), count, ...items);
  try {
    changed(self, items.length === 0 ? { removed: old } : { place: [at, count] });
  } catch (error) {
    // A bean that refuses an item still holds the one that was to be replaced.
    if (items.length > 0) self.splice(at, items.length, ...old);
    throw error;
  }
  return old[0];
}

export const listMethods = methods<Value[]>({
  get: (self, index) => self[checkIndex(numberOf(index), self.length)],
  set: (self, index, item) => splice(self, numberOf(index), 1, item),
  putAt(self, index, item) {
    const at = fromEnd(index, self.length);
    if (!isArray(self)) while (self.length <= at) self.push(null);
    splice(self, checkIndex(at, self.length, 'Array'), 1, item);
  },
  add: (self, first, item) => (item === undefined ? addAll(self, [first]) : splice(self, numberOf(first), 0, item)),
  remove: (self, which) => (typeof which === 'number' ? splice(self, which, 1) : remove(self, which)),
  indexOf: (self, item) => self.findIndex((each) => areEqual(each, item)),
  reverse: (self) => self.toReversed(),
});
