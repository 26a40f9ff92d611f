import { classNameOf, type TypeReference } from '../declare/bean.js';

/** A value in config form: text, null, a list, a map or a bean. Code may also give numbers and booleans. */
export type RawValue = string | number | boolean | null | undefined | object;

export interface ValueType<T> {
  readonly name: string;
  /** The beans that a value consists of, for autowiring by type. */
  readonly holds?: { readonly type: TypeReference<unknown>; readonly many?: 'list' | 'map' };
  /** Gives the value in use, or throws an error that says what is wrong (a `ValueError` may add a remedy). */
  convert(raw: unknown): T;
}

export function valueType<T>(name: string, convert: (raw: unknown) => T): ValueType<T> {
  return { name, convert };
}

/** Many settings have a type of their own. With a getter of its own too, each would be several times as large. */
const LATE_NAME = {
  enumerable: true,
  get(this: { nameOf(): string }): string {
    return this.nameOf();
  },
};

/** The name is computed late, because an element's class may not be loaded yet. */
export function named<T>(
  nameOf: () => string,
  holds: ValueType<T>['holds'],
  convert: (raw: unknown) => T,
): ValueType<T> {
  return Object.defineProperty<object>({ nameOf, holds, convert }, 'name', LATE_NAME) as ValueType<T>;
}

/** A type whose value in use is computed from that of another. */
export function mapped<T, U>(type: ValueType<T>, map: (value: T) => U): ValueType<U> {
  return named(
    () => type.name,
    type.holds,
    (raw) => map(type.convert(raw)),
  );
}

/** Null, `<null/>` and blank text mean "not set". */
export function optional<T>(type: ValueType<T>): ValueType<T | undefined> {
  return named(
    () => `optional ${type.name}`,
    type.holds,
    (raw) =>
      raw === null || raw === undefined || (typeof raw === 'string' && raw.trim() === '')
        ? undefined
        : type.convert(raw),
  );
}

/** Names a raw value in a message. */
export function describeRaw(raw: unknown): string {
  if (raw === null || raw === undefined) return 'null';
  if (typeof raw === 'string') return JSON.stringify(raw.length > 120 ? `${raw.slice(0, 120)}…` : raw);
  if (Array.isArray(raw) || raw instanceof Set) return 'a list';
  if (raw instanceof Map) return 'a map';
  return typeof raw === 'object' ? `a bean of class ${classNameOf(raw)}` : String(raw);
}

let held: Set<object> | undefined;

/** Notes a bean that the running conversion made, so that the container finds it even if `mapped` hides it. */
export function hold<T extends object>(made: T): T {
  held?.add(made);
  return made;
}

/** Converts, and adds the beans that the conversion made to `beans`. */
export function convertHolding<T>(type: ValueType<T>, raw: unknown, beans: Set<object>): T {
  const outer = held;
  held = beans;
  try {
    return type.convert(raw);
  } finally {
    held = outer;
  }
}
