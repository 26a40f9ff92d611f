import { asAction, copyOfKind, orderBy, refill } from './collections.js';
import { JavaMap, JavaSet } from './keyed.js';
import { calculate } from './numbers.js';
import {
  anyNumberOf,
  closureOf,
  display,
  isCollection,
  itemsOf,
  mapEntry,
  methods,
  numberOf,
  type Value,
} from './values.js';
import { isOwnList } from './watchers.js';

function extreme(self: Value, by: Value, sign: number): Value {
  const order = orderBy(by);
  // Groovy passes over nulls when it compares the items themselves.
  const items = itemsOf(self).filter((item) => by !== undefined || item !== null);
  return items.length === 0 ? null : items.reduce((best, item) => (sign * order(item, best) > 0 ? item : best));
}

function groupsOf(self: Value, by: Value): [Value, Value[]][] {
  const [groups, keyOf] = [new JavaMap(), asAction(by)];
  for (const item of itemsOf(self)) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    (groups.get(key) as Value[]).push(item);
  }
  return [...groups] as [Value, Value[]][];
}

function entriesOf(made: Value): [Value, Value, ...unknown[]][] {
  if (Array.isArray(made)) return [[made[0] ?? null, made[1] ?? null]];
  return mapEntry.is(made) ? [made.self] : itemsOf(made).map(mapEntry.from);
}

const flat = (value: Value): Value[] => (isCollection(value) ? itemsOf(value).flatMap(flat) : [value]);

const plus = (a: Value, b: Value): Value =>
  typeof a === 'string' ? a + display(b) : calculate('+', anyNumberOf(a), anyNumberOf(b));

/** Groovy's methods that sum up, group or cut anything that a loop can run over. */
export const aggregateMethods = methods<Value>({
  sum(self, by) {
    const items = itemsOf(self).map(asAction(by));
    return items.length === 0 ? null : items.reduce(plus);
  },
  min: (self, by) => extreme(self, by, -1),
  max: (self, by) => extreme(self, by, 1),
  inject(self, first, step) {
    const [items, action] = [itemsOf(self), closureOf(step ?? first)];
    const next = (result: Value, item: Value): Value =>
      action.length === 3 ? action(result, ...mapEntry.from(item).slice(0, 2)) : action(result, item);
    return step === undefined ? items.reduce(next) : items.reduce(next, first);
  },
  groupBy: (self, by) =>
    new JavaMap(groupsOf(self, by).map(([key, items]) => [key, self instanceof Map ? copyOfKind(self, items) : items])),
  countBy: (self, by) => new JavaMap(groupsOf(self, by).map(([key, items]) => [key, items.length])),
  collectEntries: (self, action) => new JavaMap(itemsOf(self).map(asAction(action)).flatMap(entriesOf)),
  unique(self, by) {
    const firsts = groupsOf(self, by).map(([, items]) => items[0]);
    return isOwnList(self) ? refill(self, firsts) : copyOfKind(self, firsts);
  },
  flatten: (self) => copyOfKind(self, flat(self)),
  take: (self, count) => copyOfKind(self, itemsOf(self).slice(0, Math.max(0, numberOf(count)))),
  drop: (self, count) => copyOfKind(self, itemsOf(self).slice(Math.max(0, numberOf(count)))),
  toSet: (self) => new JavaSet(itemsOf(self)),
});
