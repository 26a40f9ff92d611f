import { parseProperties } from '../../java/index.js';
import { resolveType, simpleNameOf, type TypeReference } from '../declare/bean.js';
import { ValueError } from '../problem.js';
import { describeRaw, named, type ValueType } from './value-type.js';

/** The faults of several elements of one list or map, each with its position. */
export class ElementErrors extends ValueError {
  constructor(readonly faults: readonly { readonly position: number; readonly error: Error }[]) {
    const first = faults[0]!.error;
    super(first.message, first instanceof ValueError ? first.remedy : undefined);
  }
}

function convertAll<T>(type: ValueType<T>, elements: readonly unknown[]): T[] {
  const faults: { position: number; error: Error }[] = [];
  const converted = elements.map((element, position) => {
    try {
      return type.convert(element);
    } catch (error) {
      return void faults.push({ position, error: error as Error });
    }
  });
  if (faults.length > 0) throw new ElementErrors(faults);
  return converted as T[];
}

/** Spring makes a single value into a list of one. It does not split text at commas. */
export function elementsOf(raw: unknown): unknown[] {
  if (raw === null || raw === undefined) return [];
  if (Array.isArray(raw) || raw instanceof Set) return [...(raw as Iterable<unknown>)];
  if (raw instanceof Map) throw new ValueError('expected a list, but found a map');
  return [raw];
}

export function entriesOf(raw: unknown): [string, unknown][] {
  if (raw === null || raw === undefined) return [];
  if (raw instanceof Map) return [...(raw as Map<unknown, unknown>)].map(([key, value]) => [String(key), value]);
  if (typeof raw === 'string') return parseProperties(raw).map(({ key, value }) => [key, value]);
  if (Object.getPrototypeOf(raw) === Object.prototype) return Object.entries(raw);
  throw new ValueError(`expected a map, but found ${describeRaw(raw)}`, 'Write <map><entry key="…" value="…"/></map>.');
}

function several({ holds }: ValueType<unknown>, many: 'list' | 'map'): ValueType<unknown>['holds'] {
  return holds && !holds.many ? { type: holds.type, many } : undefined;
}

export function listOf<T>(element: ValueType<T>): ValueType<T[]> {
  return named(
    () => `list of ${element.name}`,
    several(element, 'list'),
    (raw) => convertAll(element, elementsOf(raw)),
  );
}

export function setOf<T>(element: ValueType<T>): ValueType<Set<T>> {
  return named(
    () => `set of ${element.name}`,
    several(element, 'list'),
    (raw) => new Set(convertAll(element, elementsOf(raw))),
  );
}

export function mapOf<T>(element: ValueType<T>): ValueType<Map<string, T>> {
  return named(
    () => `map of ${element.name}`,
    several(element, 'map'),
    (raw) => {
      const entries = entriesOf(raw);
      const values = convertAll(
        element,
        entries.map(([, value]) => value),
      );
      return new Map(entries.map(([key], i) => [key, values[i]!]));
    },
  );
}

export function beanOf<T>(reference: TypeReference<T>): ValueType<T> {
  const name = () => simpleNameOf(resolveType(reference));
  return named(name, { type: reference }, (raw) => {
    const single: unknown = Array.isArray(raw) && raw.length === 1 ? raw[0] : raw;
    if (single instanceof resolveType(reference)) return single;
    const remedy =
      typeof raw === 'string' ? `To name a bean, write ref="${raw.trim()}" instead of a value.` : undefined;
    throw new ValueError(`expected a ${name()}, but found ${describeRaw(raw)}`, remedy);
  });
}
