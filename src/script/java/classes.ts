import { heritrixClasses } from '../heritrix/classes.js';
import { badArgument, outsideSubset } from '../script-error.js';
import { addressClasses } from './addresses.js';
import { dateClasses } from './dates.js';
import { exceptionClasses } from './exceptions.js';
import { charsetOf, fileReader, fileWriter, newFile } from './files.js';
import { format } from './format.js';
import { JavaMap, JavaSet } from './keyed.js';
import { numberClasses } from './number-classes.js';
import { compiledPattern, patternOf } from './patterns.js';
import { stringBuilder } from './strings.js';
import {
  anyArguments,
  display,
  facade,
  isNumber,
  itemsOf,
  JavaClass,
  mapEntry,
  numberOf,
  oneOrMany,
  simpleName,
  spread,
  textOf,
  type Value,
} from './values.js';
import { printWriter, standardError, standardOutput } from './writers.js';

const CASE_INSENSITIVE = 2;
const PATTERN_FLAGS = { CASE_INSENSITIVE, MULTILINE: 8, DOTALL: 32 };

function compilePattern(_: undefined, source: Value, flags: Value): Value {
  const bits = numberOf(flags ?? 0);
  const letters = Object.values(PATTERN_FLAGS)
    .map((bit, at) => (bits & bit ? 'ims'[at] : ''))
    .join('');
  if (bits & ~Object.values(PATTERN_FLAGS).reduce((all, bit) => all | bit))
    throw outsideSubset(`the pattern flags ${bits}`);
  return compiledPattern(letters ? `(?${letters})${textOf(source)}` : source);
}

function encodeForForm(_: undefined, text: Value, charset: Value): string {
  const escape = (run: string): string =>
    charsetOf(charset).encode(run).toString('hex').toUpperCase().replace(/../g, '%$&');
  return textOf(text)
    .replace(/[^\w.* -]+/g, escape)
    .replaceAll(' ', '+');
}

function decodeFromForm(_: undefined, text: Value, charset: Value): string {
  if (/%(?![\da-f]{2})/i.test(textOf(text)))
    throw badArgument('URLDecoder: Illegal hex characters in escape (%) pattern');
  const unescape = (run: string): string => charsetOf(charset).decode(Buffer.from(run.replaceAll('%', ''), 'hex'));
  return textOf(text)
    .replaceAll('+', ' ')
    .replace(/(?:%..)+/g, unescape);
}

/** A number is a capacity. */
const initialItems = (from: Value): Value[] => (from === undefined || isNumber(from) ? [] : itemsOf(from));

const logger = facade<string>('java.util.logging.Logger', {
  'info warning severe': (name, message) => standardError.self(`${name}: ${display(message)}\n`),
  'fine finer finest': (_, _message) => {},
});

const each = (names: string, make: (name: string) => JavaClass): JavaClass[] => names.split(' ').map(make);

function javaClasses(): JavaClass[] {
  return [
    ...each('Object Number CharSequence', (name) => new JavaClass(`java.lang.${name}`)),
    ...each('List Set Map Collection', (name) => new JavaClass(`java.util.${name}`)),
    new JavaClass('java.lang.String', {
      'new valueOf': (_, value) => (value === undefined ? '' : display(value, false)),
      format: anyArguments((_, template, ...args) => format(template, spread(args))),
      join: anyArguments((_, separator, ...items) => items.flatMap(oneOrMany).map(textOf).join(textOf(separator))),
    }),
    ...each(
      'StringBuilder StringBuffer',
      (name) =>
        new JavaClass(`java.lang.${name}`, {
          new: (_, text) => stringBuilder({ text: text === undefined || isNumber(text) ? '' : textOf(text) }),
        }),
    ),
    ...numberClasses(),
    ...dateClasses(),
    ...addressClasses(),
    ...exceptionClasses(),
    new JavaClass(
      'java.lang.Boolean',
      { 'new valueOf parseBoolean': (_, value) => /^true$/i.test(display(value)) },
      { TRUE: true, FALSE: false },
    ),
    new JavaClass(
      'java.lang.System',
      { currentTimeMillis: () => Date.now(), getenv: (_, name) => process.env[textOf(name)] },
      { out: standardOutput, err: standardError },
    ),
    new JavaClass('java.lang.Thread', {
      sleep: (_, time) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, numberOf(time)),
    }),
    ...each(
      'ArrayList LinkedList',
      (name) => new JavaClass(`java.util.${name}`, { new: (_, from) => initialItems(from) }),
    ),
    ...each(
      'HashSet LinkedHashSet TreeSet',
      (name) =>
        new JavaClass(`java.util.${name}`, { new: (_, from) => new JavaSet(initialItems(from), name === 'TreeSet') }),
    ),
    ...each(
      'HashMap LinkedHashMap TreeMap concurrent.ConcurrentHashMap',
      (name) =>
        new JavaClass(`java.util.${name}`, {
          new: (_, from) => new JavaMap(initialItems(from).map(mapEntry.from), name === 'TreeMap'),
        }),
    ),
    new JavaClass('java.util.Arrays', {
      asList: anyArguments((_, ...items) =>
        items.length === 1 && Array.isArray(items[0]) ? itemsOf(items[0]) : items,
      ),
    }),
    new JavaClass('java.util.Locale', {}, { ROOT: '', ENGLISH: 'en', US: 'en_US' }),
    new JavaClass('java.util.logging.Logger', { getLogger: (_, name) => logger(textOf(name)) }),
    new JavaClass(
      'java.util.regex.Pattern',
      {
        compile: compilePattern,
        matches: (_, regex, text) => patternOf(regex).matches(textOf(text)),
        quote: (_, text) => `\\Q${textOf(text).replaceAll('\\E', '\\E\\\\E\\Q')}\\E`,
      },
      PATTERN_FLAGS,
    ),
    new JavaClass('java.net.URLEncoder', { encode: encodeForForm }),
    new JavaClass('java.net.URLDecoder', { decode: decodeFromForm }),
    new JavaClass('java.nio.charset.StandardCharsets', {}, { UTF_8: 'UTF-8', ISO_8859_1: 'ISO-8859-1' }),
    new JavaClass('java.io.File', { new: (_, first, child) => newFile(first, child) }, { separator: '/' }),
    new JavaClass('java.io.FileWriter', { new: (_, file, appends) => fileWriter(file, appends) }),
    ...each(
      'FileReader BufferedReader',
      (name) => new JavaClass(`java.io.${name}`, { new: (_, from) => fileReader(from) }),
    ),
    ...each(
      'PrintWriter BufferedWriter',
      (name) =>
        new JavaClass(`java.io.${name}`, {
          new: (_, target) => (printWriter.is(target) ? target : fileWriter(target, false)),
        }),
    ),
  ];
}

let bySimpleName: Map<string, JavaClass> | undefined;

function allClasses(): Map<string, JavaClass> {
  return (bySimpleName ??= new Map(
    [...javaClasses(), ...heritrixClasses()].map((type) => [simpleName(type.name), type]),
  ));
}

export const isKnownClass = (name: string): boolean => allClasses().has(name);

/** A class that has no members here can still be compared with an object's. */
export function classNamed(name: string): JavaClass {
  // Other libraries have a `URI` too, with rules of its own.
  if (/\.UR[IL]$/.test(name) && !name.startsWith('java.net.')) return new JavaClass(name);
  const [, outer = '', inner = ''] = /([A-Z]\w*)[.$](\w+)$/.exec(name) ?? [];
  const found = allClasses().get(outer)?.field(inner) ?? allClasses().get(simpleName(name));
  return found instanceof JavaClass ? found : new JavaClass(name);
}
