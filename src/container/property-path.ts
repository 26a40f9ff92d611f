import { beansIn, isBean, type Declaration } from './declare/declaration.js';
import { requireSetting } from './declare/find-setting.js';
import { ValueError, type Origin } from './problem.js';
import { elementsOf, entriesOf } from './values/collection-types.js';
import { boolean, double, long } from './values/scalar-types.js';
import { describeRaw } from './values/value-type.js';

/** Thrown where a value depends on a fault that has been reported already. */
export class AlreadyReported extends Error {}

/** Settings whose configured value could not be made. What they hold instead says nothing about the config. */
export const faultySettings = new WeakSet<Declaration>();

/** Where each element of a list or map in config form was written. */
export const elementOrigins = new WeakMap<object, Origin[]>();

interface Step {
  readonly property: string;
  readonly keys: string[];
}

/** The setting that a path ends in, with any indexes that follow its name. */
export interface Target {
  readonly bean: object;
  readonly name: string;
  readonly setting: Declaration;
  readonly keys: readonly string[];
  /** The step of the path that led to the bean. */
  readonly via?: Target;
}

function parsePath(path: string): Step[] {
  const step = /([^.[\]]+)((?:\[[^\]]*\])*)(?:\.(?!$)|$)/y;
  const steps: Step[] = [];
  do {
    const match = step.exec(path);
    if (!match) throw new ValueError(`"${path}" is not a property path`, 'Write it like rules[2].maxHops.');
    const keys = [...match[2]!.matchAll(/\[([^\]]*)\]/g)].map(([, key]) => key!.replace(/^(['"])(.*)\1$/, '$2'));
    steps.push({ property: match[1]!.trim(), keys });
  } while (step.lastIndex < path.length);
  return steps;
}

/** Follows a path such as `rules[2].maxHops` from a bean. */
export function findTarget(start: unknown, path: string): Target {
  let target: Target | undefined;
  for (const { property, keys } of parsePath(path)) {
    const bean = target ? readTarget(target) : start;
    if (typeof bean !== 'object' || bean === null || Array.isArray(bean) || bean instanceof Map) {
      throw new ValueError(
        `${target?.name ?? 'the bean'} is ${describeRaw(bean)}, which has no property "${property}"`,
      );
    }
    const [name, setting] = requireSetting(bean, property);
    target = { bean, name, setting, keys, via: target };
  }
  return target!;
}

/** What a Java getter would give. Whole numbers are bigints, so that expressions can tell them from real ones. */
export function readTarget({ setting, keys, name }: Target): unknown {
  if (faultySettings.has(setting)) throw new AlreadyReported();
  return keys.reduce((holder, key) => elementAt(holder, key, name), javaValueOf(setting));
}

/** The value in use may be derived, such as a compiled pattern, so the config form is the safer source. */
function javaValueOf(setting: Declaration): unknown {
  const { raw } = setting;
  const value = setting.peek();
  if (raw === null || raw === undefined || value === undefined) return null;
  if (isBean(value) || (setting.beans.size > 0 && beansIn(raw).size === 0 && beansIn(value).size > 0)) return value;
  const type = setting.type.name.replace('optional ', '');
  if (/^(list|set) of /.test(type)) return elementsOf(raw);
  if (/^(map of |properties$)/.test(type)) return new Map(entriesOf(raw));
  if (type === 'int' || type === 'long') return BigInt(Math.min(long.convert(raw), 2 ** 63 - 1024));
  if (type === 'float' || type === 'double') return double.convert(raw);
  return type === 'boolean' ? boolean.convert(raw) : raw;
}

export function elementAt(holder: unknown, key: string, name: string): unknown {
  if (holder instanceof Map) return holder.get(key) ?? null;
  const elements = listIn(holder, name);
  return elements[indexIn(key, elements.length, elements.length, name)];
}

function listIn(holder: unknown, name: string): unknown[] {
  if (Array.isArray(holder) || holder instanceof Set) return elementsOf(holder);
  throw new ValueError(`${name} is ${describeRaw(holder)}, not a list or a map`);
}

function indexIn(key: string, limit: number, length: number, name: string): number {
  if (/^\d+$/.test(key.trim()) && Number(key) < limit) return Number(key);
  throw new ValueError(`${name} has no element [${key}]`, `It has ${length}, counted from 0.`);
}

/** The whole value in config form that a setting must take for the target's element to be `value`. */
export function withElement(target: Target, value: unknown, origin: Origin): unknown {
  const { name, keys, setting } = target;
  const replace = (holder: unknown, depth: number): unknown => {
    const key = keys[depth];
    if (key === undefined) return value;
    const origins = [...(elementOrigins.get((depth === 0 ? setting.raw : holder) as object) ?? [])];
    let copy: object;
    if (holder instanceof Map) {
      const map = new Map<unknown, unknown>(holder).set(key, replace(holder.get(key), depth + 1));
      origins[[...map.keys()].indexOf(key)] = origin;
      copy = map;
    } else {
      const list = listIn(holder, name);
      const index = indexIn(key, list.length + 1, list.length, name);
      list[index] = replace(list[index], depth + 1);
      origins[index] = origin;
      copy = list;
    }
    elementOrigins.set(copy, origins);
    return copy;
  };
  return keys.length === 0 ? value : replace(readTarget({ ...target, keys: [] }), 0);
}
