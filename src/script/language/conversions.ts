import { javaTrim } from '../../java/index.js';
import { classNamed } from '../java/classes.js';
import { newFile } from '../java/files.js';
import { isSorted, JavaMap, JavaSet } from '../java/keyed.js';
import { isBuiltInInstance } from '../java/members.js';
import { parseReal, parseWhole } from '../java/number-classes.js';
import { Decimal, Real, truncated } from '../java/numbers.js';
import {
  anyNumberOf,
  arrayOf,
  display,
  isArray,
  isCollection,
  isNumber,
  isTrue,
  itemsOf,
  oneOrMany,
} from '../java/values.js';
import { enumConstant, mapEntry, numberOf, simpleName, type Value } from '../java/values.js';
import { isOwnList, isWatched } from '../java/watchers.js';
import { outsideSubset, ScriptError } from '../script-error.js';

const BITS = new Map(Object.entries({ byte: 8, short: 16, int: 32, integer: 32, long: 64 }));

export function isInstance(value: Value, type: string): boolean {
  if (type.endsWith('[]')) return isArray(value);
  const known = classNamed(type);
  return known.hasMethod('isInstance') ? isTrue(known.call('isInstance', [value])) : isBuiltInInstance(value, type);
}

/** What a cast or a declared type makes of a value. */
export function coerce(value: Value, type: string | undefined): Value {
  if (type === undefined || type === 'def') return value;
  if (type === 'boolean') return isTrue(value);
  if (value === null || type === 'void') return null;
  if (type.endsWith('[]')) return arrayFrom(value, (item) => coerce(item, type.slice(0, -2)));
  const name = simpleName(type).toLowerCase();
  const bits = BITS.get(name);
  if (bits) return truncated(typeof value === 'string' ? codeOf(value, type) : anyNumberOf(value), bits);
  switch (name) {
    case 'boolean':
      return isTrue(value);
    case 'float':
    case 'double':
      return new Real(numberOf(value));
    case 'bigdecimal':
      return Decimal.of(anyNumberOf(value));
    case 'char':
    case 'character':
      return isNumber(value) ? String.fromCharCode(numberOf(value)) : value;
    case 'string':
      return display(value);
    case 'set':
    case 'hashset':
    case 'linkedhashset':
      return Array.isArray(value) && !standsForSet(value) ? new JavaSet(value) : value;
    case 'treeset':
    case 'sortedset':
      return isCollection(value) && !isSorted(value) ? new JavaSet(value, true) : value;
    case 'treemap':
    case 'sortedmap':
      return value instanceof Map && !isSorted(value) ? new JavaMap(value, true) : value;
    case 'list':
    case 'arraylist':
    case 'linkedlist':
      return isCollection(value) && (isArray(value) || !isOwnList(value)) ? itemsOf(value) : value;
    default:
      // Text becomes the constant of an enum.
      return (typeof value === 'string' && constantOf(type, value)) || value;
  }
}

/** Groovy's `as`, which also reads text. */
export function convert(value: Value, type: string): Value {
  const name = simpleName(type).toLowerCase();
  if (value === null) return coerce(value, type);
  if (type.endsWith('[]')) return arrayFrom(value, (item) => convert(item, type.slice(0, -2)));
  if (typeof value === 'string') {
    if (BITS.has(name)) return parseWhole(javaTrim(value), BITS.get(name)!);
    if (name === 'float' || name === 'double') return parseReal(value);
    if (name === 'bigdecimal') return Decimal.parse(javaTrim(value));
    if (name === 'file') return newFile(value);
  }
  const isCopied = name.endsWith('set') ? !(value instanceof Set) : name.endsWith('list') && !isCollection(value);
  const converted = coerce(isCopied ? itemsOf(value) : value, type);
  if (typeof converted === 'string' && !/^(def|object|string|char\w*|comparable|serializable)$/.test(name))
    throw outsideSubset(`a string as ${type}`);
  return converted;
}

function arrayFrom(value: Value, each: (item: Value) => Value): Value {
  return isArray(value) ? value : arrayOf(oneOrMany(value).map(each));
}

function constantOf(type: string, name: string): Value {
  const constant = classNamed(type).field(name);
  return enumConstant.is(constant) ? constant : undefined;
}

/** A bean's set and a map's entries are arrays here, and a copy would lose the changes. */
const standsForSet = (items: Value[]): boolean => isWatched(items) && (mapEntry.is(items[0]) || isOwnList(items));

function codeOf(character: string, type: string): number {
  if (character.length === 1) return character.charCodeAt(0);
  throw new ScriptError('java.lang.ClassCastException', `a string cannot be cast to ${type}`);
}
