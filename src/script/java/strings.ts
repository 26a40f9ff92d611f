import { JAVA_WHITESPACE, javaStringHash, javaTrim } from '../../java/index.js';
import { outsideSubset, ScriptError } from '../script-error.js';
import { checkIndex, fromEnd } from './collections.js';
import { parseReal, parseWhole, readWhole } from './number-classes.js';
import { groupsOf, patternObject, patternOf, replaceMatches, split } from './patterns.js';
import {
  arrayOf,
  closureOf,
  display,
  facade,
  isNumber,
  methods,
  numberOf,
  textOf,
  type FacadeClass,
  type Value,
} from './values.js';

const NO_SPACE = new RegExp(`[^${JAVA_WHITESPACE}]`);

export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** A closure of two parameters gets the line's number too. Gives its last result. */
export function eachLine(lines: string[], given: Value, firstNumber: number): Value {
  const action = closureOf(given);
  return lines.map((line, at) => (action.length === 2 ? action(line, at + firstNumber) : action(line))).at(-1);
}

/** Java's methods take a character as a number too. */
export const textOrCharacter = (value: Value): string =>
  isNumber(value) ? String.fromCodePoint(numberOf(value)) : textOf(value);

function strip(self: string): string {
  let end = self.length;
  while (end > 0 && !NO_SPACE.test(self[end - 1]!)) end--;
  return self.slice(Math.max(0, self.search(NO_SPACE)), end);
}

function compareTo(self: string, given: Value): number {
  const other = textOf(given);
  let at = 0;
  while (at < self.length && self[at] === other[at]) at++;
  return self.charCodeAt(at) - other.charCodeAt(at) || self.length - other.length;
}

function count(self: string, given: Value): number {
  const part = textOf(given);
  if (part === '') throw outsideSubset('counting an empty string');
  let found = 0;
  for (let at = self.indexOf(part); at >= 0; at = self.indexOf(part, at + 1)) found++;
  return found;
}

const paddingFor = (self: string, width: Value, filler: Value): string =>
  ''.padEnd(numberOf(width) - self.length, textOf(filler ?? ' '));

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
  isBlank: (self) => !NO_SPACE.test(self),
  compareTo,
  count,
  hashCode: javaStringHash,
  equalsIgnoreCase: (self, other) => typeof other === 'string' && self.toLowerCase() === other.toLowerCase(),
  contains: (self, part) => self.includes(textOf(part)),
  startsWith: (self, part, from) => numberOf(from ?? 0) >= 0 && self.startsWith(textOf(part), numberOf(from ?? 0)),
  endsWith: (self, part) => self.endsWith(textOf(part)),
  indexOf: (self, part, from) => self.indexOf(textOrCharacter(part), numberOf(from ?? 0)),
  lastIndexOf: (self, part, from) =>
    numberOf(from ?? 0) < 0 ? -1 : self.lastIndexOf(textOrCharacter(part), numberOf(from ?? self.length)),
  charAt: (self, index) => self[checkIndex(numberOf(index), self.length, 'String')],
  getAt: (self, index) => self[checkIndex(fromEnd(index, self.length), self.length, 'String')],
  'substring subSequence': substring,
  take: (self, count) => self.slice(0, Math.max(0, numberOf(count))),
  drop: (self, count) => self.slice(Math.max(0, numberOf(count))),
  toLowerCase: (self, _locale) => self.toLowerCase(),
  toUpperCase: (self, _locale) => self.toUpperCase(),
  trim: javaTrim,
  strip,
  padLeft: (self, width, filler) => paddingFor(self, width, filler) + self,
  padRight: (self, width, filler) => self + paddingFor(self, width, filler),
  'repeat multiply': (self, times) => self.repeat(numberOf(times)),
  reverse: (self) => [...self].reverse().join(''),
  'concat plus': (self, more) => self + display(more),
  minus: (self, part) =>
    patternObject.is(part) ? patternOf(part).replaceFirst(self, '') : self.replace(display(part), ''),
  replace: (self, part, replacement) => self.replaceAll(textOf(part), () => textOf(replacement)),
  replaceAll: (self, regex, replacement) => replaceMatches(patternOf(regex), self, replacement, Infinity),
  replaceFirst: (self, regex, replacement) => replaceMatches(patternOf(regex), self, replacement, 1),
  matches: (self, regex) => patternOf(regex).matches(self),
  find(self, regex, action) {
    const match = patternOf(regex).exec(self);
    return match && (action === undefined ? match[0] : closureOf(action)(groupsOf(match)));
  },
  findAll: (self, regex, action) =>
    Array.from(patternOf(regex).matchAll(self), (match) =>
      action === undefined ? match[0] : closureOf(action)(groupsOf(match)),
    ),
  eachMatch(self, regex, action) {
    for (const match of patternOf(regex).matchAll(self)) closureOf(action)(groupsOf(match));
  },
  split: (self, regex, limit) =>
    regex === undefined
      ? arrayOf([...(self.match(/[^ \t\n\r\f]+/g) ?? [])])
      : split(patternOf(regex), self, numberOf(limit ?? 0)),
  tokenize(self, separators) {
    const anyOf = textOf(separators ?? ' \t\n\r\f').replace(/[\\\]^-]/g, '\\$&');
    return [...(self.match(new RegExp(`[^${anyOf}]+`, 'g')) ?? [])];
  },
  readLines: linesOf,
  eachLine: (self, action) => eachLine(linesOf(self), action, 0),
  toInteger: (self) => parseWhole(javaTrim(self), 32),
  toLong: (self) => parseWhole(javaTrim(self), 64),
  toDouble: parseReal,
  isInteger: (self) => readWhole(javaTrim(self), 32) !== undefined,
  isLong: (self) => readWhole(javaTrim(self), 64) !== undefined,
});

export const stringBuilder: FacadeClass<{ text: string }> = facade(
  'java.lang.StringBuilder',
  {
    'append leftShift'(self, more) {
      self.text += display(more, false);
      return stringBuilder(self);
    },
    asBoolean: ({ text }) => text !== '',
    toString: ({ text }: { text: string }) => text,
  },
  ['CharSequence', 'StringBuffer'],
);
