import { nullPointer, outsideSubset, type ScriptError } from '../script-error.js';
import { collectionMethods, listMethods, loopMethods } from './collections.js';
import { mapMethods } from './maps.js';
import { stringMethods } from './strings.js';
import {
  anyArguments,
  areEqual,
  callMethod,
  closureOf,
  compare,
  display,
  isNumber,
  itemsOf,
  JavaClass,
  JavaObject,
  methods,
  numberOf,
  Real,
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

const numberMethods = methods<Value>({
  'intValue longValue toInteger toLong': (self) => Math.trunc(numberOf(self)),
  'doubleValue floatValue toDouble': (self) => new Real(numberOf(self)),
  intdiv: (self, divisor) => Math.trunc(numberOf(self) / numberOf(divisor)),
  times(self, action) {
    for (let round = 0; round < numberOf(self); round++) closureOf(action)(round);
  },
});

const closureMethods = methods<Closure>({ call: anyArguments((self, ...args) => self(...args)) });

const SUPERTYPES: Record<string, RegExp> = {
  String: /^CharSequence$/,
  Integer: /^(Long|Number)$/,
  Double: /^(Float|BigDecimal|Number)$/,
  ArrayList: /^(List|Collection)$/,
  LinkedHashSet: /^((Hash)?Set|Collection)$/,
  LinkedHashMap: /^(Hash)?Map$/,
};

/** The tables that may hold a value's method, beside an object's own. The first that has it wins. */
function tablesOf(self: Value): Methods<never>[] {
  if (typeof self === 'string') return [stringMethods, objectMethods];
  if (Array.isArray(self)) return [listMethods, collectionMethods, loopMethods, objectMethods];
  if (self instanceof Set) return [collectionMethods, loopMethods, objectMethods];
  if (self instanceof Map) return [mapMethods, loopMethods, objectMethods];
  if (self instanceof JavaObject && self.hasMethod('toList')) return [loopMethods, objectMethods];
  if (typeof self === 'function') return [closureMethods, objectMethods];
  return isNumber(self) ? [numberMethods, objectMethods] : [objectMethods];
}

const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export function hasMethod(self: Value, name: string): boolean {
  return (self instanceof JavaObject && self.hasMethod(name)) || tablesOf(self).some((table) => table.has(name));
}

const getterOf = (self: Value, name: string): string | undefined =>
  [`get${capitalised(name)}`, `is${capitalised(name)}`].find((getter) => hasMethod(self, getter));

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
  throw missing(self, `${name}(${args.map((arg) => simpleName(typeNameOf(arg))).join(', ')})`);
}

/** As in Groovy, `x.name` calls a getter, reads a map's entry, or is read from each item of a list. */
export function propertyOf(self: Value, name: string): Value {
  if (self === null) throw nullPointer(`Cannot get property '${name}' on null object`);
  if (self instanceof Map) return self.get(name) ?? null;
  if (Array.isArray(self) && name === 'length') return self.length;
  const getter = getterOf(self, name);
  if (getter !== undefined) return invoke(self, getter, []);
  if (Array.isArray(self) || self instanceof Set) return itemsOf(self).map((item) => propertyOf(item, name));
  const field = self instanceof JavaObject ? self.field(name) : undefined;
  if (field === undefined) throw missing(self, name);
  return field;
}

export function setProperty(self: Value, name: string, value: Value): void {
  if (self instanceof Map) invoke(self, 'put', [name, value]);
  else invoke(self, `set${capitalised(name)}`, [value]);
}

export function elementAt(self: Value, index: Value): Value {
  return self instanceof JavaObject && typeof index === 'string'
    ? propertyOf(self, index)
    : invoke(self, 'getAt', [index]);
}

export function setElement(self: Value, index: Value, value: Value): void {
  if (self instanceof JavaObject && typeof index === 'string') setProperty(self, index, value);
  else invoke(self, 'putAt', [index, value]);
}

export function isInstance(value: Value, type: string): boolean {
  const [own, wanted] = [simpleName(typeNameOf(value)), simpleName(type)];
  if (value === null || wanted === 'Object') return value !== null;
  return value instanceof JavaObject ? value.isA(wanted) : own === wanted || (SUPERTYPES[own]?.test(wanted) ?? false);
}

function missing(self: Value, member: string): ScriptError {
  return outsideSubset(`${simpleName(self instanceof JavaClass ? self.name : typeNameOf(self))}.${member}`);
}
