import { nullPointer, outsideSubset, type ScriptError } from '../script-error.js';
import { aggregateMethods } from './aggregates.js';
import { checkIndex, collectionMethods, fromEnd, listMethods, loopMethods } from './collections.js';
import { groovyMapMethods, mapMethods } from './maps.js';
import { numberMethods } from './number-classes.js';
import { stringMethods } from './strings.js';
import {
  anyArguments,
  areEqual,
  callMethod,
  compare,
  display,
  isCollection,
  isNumber,
  isTextual,
  itemsOf,
  JavaClass,
  JavaObject,
  methods,
  simpleName,
  typeNameOf,
  type Closure,
  type Methods,
  type Value,
} from './values.js';

const objectMethods = methods<Value>({
  toString: (self: Value) => display(self),
  equals: (self, other) => areEqual(self, other),
  compareTo: (self, other) => Math.sign(compare(self, other)),
  getClass: (self) => (self instanceof JavaClass ? self : new JavaClass(typeNameOf(self))),
});

const closureMethods = methods<Closure>({ call: anyArguments((self, ...args) => self(...args)) });

const SUPERTYPES: Record<string, RegExp> = {
  String: /^CharSequence$/,
  Integer: /^(Long|Number)$/,
  Long: /^Number$/,
  Double: /^(Float|Number)$/,
  BigDecimal: /^Number$/,
  ArrayList: /^((Linked)?List|Collection|Iterable)$/,
  LinkedHashSet: /^((Hash|Tree|Sorted)?Set|Collection|Iterable)$/,
  LinkedHashMap: /^(Hash|Tree|Sorted)?Map$/,
};

/** What a string shares with any `CharSequence`. A builder's `reverse` or `replace` would change it. */
const TEXTUAL =
  /^(length|size|isEmpty|charAt|getAt|substring|contains|(start|end)sWith|(i|lastI)ndexOf|matches|find(All)?|count)$/;

/** The tables that may hold a value's method, beside an object's own. The first that has it wins. */
function tablesOf(self: Value): Methods<never>[] {
  if (typeof self === 'string') return [stringMethods, objectMethods];
  if (Array.isArray(self)) return [listMethods, collectionMethods, loopMethods, aggregateMethods, objectMethods];
  if (self instanceof Set) return [collectionMethods, loopMethods, aggregateMethods, objectMethods];
  if (self instanceof Map) return [mapMethods, groovyMapMethods, loopMethods, aggregateMethods, objectMethods];
  if (self instanceof JavaObject && self.hasMethod('toList')) return [loopMethods, aggregateMethods, objectMethods];
  if (typeof self === 'function') return [closureMethods, objectMethods];
  return isNumber(self) ? [numberMethods, objectMethods] : [objectMethods];
}

const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export function hasMethod(self: Value, name: string): boolean {
  return (self instanceof JavaObject && self.hasMethod(name)) || tablesOf(self).some((table) => table.has(name));
}

const getterOf = (self: Value, name: string): string | undefined =>
  [`get${capitalised(name)}`, `is${capitalised(name)}`].find((getter) => hasMethod(self, getter));

export const setterOf = (name: string): string => `set${capitalised(name)}`;

export function hasMember(self: JavaObject, name: string, isCall: boolean): boolean {
  return isCall ? hasMethod(self, name) : self.field(name) !== undefined || getterOf(self, name) !== undefined;
}

export function invoke(self: Value, name: string, args: Value[]): Value {
  if (self === null) throw nullPointer(`Cannot invoke method ${name}() on null object`);
  const own = self instanceof JavaObject ? self.call(name, args) : undefined;
  if (own !== undefined) return own;
  for (const table of tablesOf(self)) {
    const result = callMethod(table, self as never, name, args);
    if (result !== undefined) return result;
  }
  if (isTextual(self) && TEXTUAL.test(name)) return invoke(display(self), name, args);
  throw missing(self, `${name}(${args.map((arg) => simpleName(typeNameOf(arg))).join(', ')})`);
}

/** As in Groovy, `x.name` calls a getter, reads a map's entry, or is read from each item of a list. */
export function propertyOf(self: Value, name: string): Value {
  if (self === null) throw nullPointer(`Cannot get property '${name}' on null object`);
  if (self instanceof Map) return invoke(self, 'get', [name]);
  if (Array.isArray(self) && name === 'length') return self.length;
  const getter = getterOf(self, name);
  if (getter !== undefined) return invoke(self, getter, []);
  if (isCollection(self)) return itemsOf(self).flatMap((item) => (item === null ? [] : [propertyOf(item, name)]));
  const field = self instanceof JavaObject ? self.field(name) : undefined;
  if (field === undefined) throw missing(self, name);
  return field;
}

export function setProperty(self: Value, name: string, value: Value): void {
  if (self instanceof Map) invoke(self, 'put', [name, value]);
  else invoke(self, setterOf(name), [value]);
}

export function elementAt(self: Value, index: Value): Value {
  return self instanceof JavaObject && typeof index === 'string'
    ? propertyOf(self, index)
    : invoke(self, 'getAt', [index]);
}

/** Groovy's `x[from..to]`. Either may count from the end, and a falling range gives the part reversed. */
export function sliceOf(self: Value, from: Value, to: Value, isInclusive: boolean): Value {
  const isText = typeof self === 'string' || isTextual(self);
  if (self === null) throw nullPointer('Cannot invoke method getAt() on null object');
  if (!isText && !Array.isArray(self)) throw missing(self, 'getAt(Range)');
  const whole = isText ? display(self) : itemsOf(self);
  const [first, last] = [fromEnd(from, whole.length), fromEnd(to, whole.length)];
  const [isFalling, cut] = [first > last, Number(!isInclusive)];
  const [start, end] = isFalling ? [last + cut, first + 1] : [first, last + 1 - cut];
  for (const bound of [start, end]) checkIndex(bound, whole.length + 1, isText ? 'String' : '');
  const part = whole.slice(start, end);
  return isFalling ? invoke(part, 'reverse', []) : part;
}

export function setElement(self: Value, index: Value, value: Value): void {
  if (self instanceof JavaObject && typeof index === 'string') setProperty(self, index, value);
  else invoke(self, 'putAt', [index, value]);
}

export function isBuiltInInstance(value: Value, type: string): boolean {
  const [own, wanted] = [simpleName(typeNameOf(value)), simpleName(type)];
  if (value === null || wanted === 'Object') return value !== null;
  return value instanceof JavaObject ? value.isA(wanted) : own === wanted || (SUPERTYPES[own]?.test(wanted) ?? false);
}

function missing(self: Value, member: string): ScriptError {
  return outsideSubset(`${simpleName(self instanceof JavaClass ? self.name : typeNameOf(self))}.${member}`);
}
