import { javaStringHash, javaTrim } from '../../java/index.js';
import { outsideSubset, ScriptError } from '../script-error.js';
import { checkIndex, fromEnd } from './collections.js';
import { groupsOf, patternOf, split } from './patterns.js';
import { closureOf, display, facade, methods, numberOf, Real, textOf, type FacadeClass, type Value } from './values.js';

const WHOLE = /^[+-]?\d+$/;
const REAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;

function parseNumber(text: string, form: RegExp, limit = Infinity): number {
  if (form.test(text) && Number(text) >= -limit && Number(text) < limit) return Number(text);
  throw new ScriptError('java.lang.NumberFormatException', `For input string: "${text.slice(0, 100)}"`);
}

export const parseInteger = (text: string): number => parseNumber(text, WHOLE, 2 ** 31);
export const parseLong = (text: string): number => parseNumber(text, WHOLE, 2 ** 63);
export const parseReal = (text: string): Real => new Real(parseNumber(javaTrim(text), REAL));

export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** `String.format`, for %s, %d, %f and %n with a width and precision. */
export function format(template: Value, args: Value[]): string {
  let next = 0;
  return textOf(template).replace(
    /%([-0]?)(\d*)(?:\.(\d+))?(.?)/g,
    (whole, flag: string, width: string, places: string | undefined, kind: string) => {
      if (kind === '%' || kind === 'n') return kind === 'n' ? '\n' : '%';
      if (!/[sdf]/.test(kind)) throw outsideSubset(`the format ${whole}`);
      const value = args[checkIndex(next++, args.length)];
      const text =
        kind === 'f'
          ? numberOf(value).toFixed(Number(places ?? 6))
          : display(value, false).slice(0, Number(places ?? Infinity));
      return flag === '-' ? text.padEnd(Number(width)) : text.padStart(Number(width), flag || ' ');
    },
  );
}

function substring(self: string, from: Value, to: Value): string {
  const [start, end] = [numberOf(from), numberOf(to ?? self.length)];
  if (start >= 0 && start <= end && end <= self.length) return self.slice(start, end);
  throw new ScriptError(
    'java.lang.StringIndexOutOfBoundsException',
    `begin ${start}, end ${end}, length ${self.length}`,
  );
}

export const stringMethods = methods<string>({
  'length size': (self) => self.length,
  isEmpty: (self) => self === '',
  isBlank: (self) => self.trim() === '',
  hashCode: javaStringHash,
  equalsIgnoreCase: (self, other) => typeof other === 'string' && self.toLowerCase() === other.toLowerCase(),
  contains: (self, part) => self.includes(textOf(part)),
  startsWith: (self, part) => self.startsWith(textOf(part)),
  endsWith: (self, part) => self.endsWith(textOf(part)),
  indexOf: (self, part, from) => self.indexOf(textOf(part), numberOf(from ?? 0)),
  lastIndexOf: (self, part, from) => self.lastIndexOf(textOf(part), numberOf(from ?? self.length)),
  'charAt getAt': (self, index) => self[checkIndex(fromEnd(index, self.length), self.length)],
  'substring subSequence': substring,
  take: (self, count) => self.slice(0, Math.max(0, numberOf(count))),
  drop: (self, count) => self.slice(Math.max(0, numberOf(count))),
  toLowerCase: (self, _locale) => self.toLowerCase(),
  toUpperCase: (self, _locale) => self.toUpperCase(),
  trim: javaTrim,
  strip: (self) => self.trim(),
  'concat plus': (self, more) => self + display(more),
  minus: (self, part) => self.replace(textOf(part), ''),
  replace: (self, part, replacement) => self.replaceAll(textOf(part), () => textOf(replacement)),
  replaceAll: (self, regex, replacement) => patternOf(regex).replaceAll(self, textOf(replacement)),
  replaceFirst: (self, regex, replacement) => patternOf(regex).replaceFirst(self, textOf(replacement)),
  matches: (self, regex) => patternOf(regex).matches(self),
  find: (self, regex) => patternOf(regex).exec(self)?.[0],
  findAll: (self, regex) => Array.from(patternOf(regex).matchAll(self), (match) => match[0]),
  eachMatch(self, regex, action) {
    for (const match of patternOf(regex).matchAll(self)) closureOf(action)(groupsOf(match));
  },
  split: (self, regex, limit) =>
    regex === undefined ? (self.match(/\S+/g) ?? []) : split(patternOf(regex), self, numberOf(limit ?? 0)),
  tokenize(self, separators) {
    const anyOf = textOf(separators ?? ' \t\n\r\f').replace(/[\\\]^-]/g, '\\$&');
    return [...(self.match(new RegExp(`[^${anyOf}]+`, 'g')) ?? [])];
  },
  readLines: linesOf,
  eachLine: (self, action) => linesOf(self).forEach((line) => closureOf(action)(line)),
  toInteger: (self) => parseInteger(javaTrim(self)),
  toLong: (self) => parseLong(javaTrim(self)),
  toDouble: parseReal,
  'isInteger isLong': (self) => WHOLE.test(javaTrim(self)),
});

export const stringBuilder: FacadeClass<{ text: string }> = facade('java.lang.StringBuilder', {
  'append leftShift'(self, more) {
    self.text += display(more, false);
    return stringBuilder(self);
  },
  length: ({ text }) => text.length,
  toString: ({ text }: { text: string }) => text,
});
