import { JavaPattern, type JavaMatch } from '../../java/index.js';
import { BoundedCache } from '../../store/index.js';
import { ScriptError } from '../script-error.js';
import { checkIndex, fromEnd } from './collections.js';
import { facade, numberOf, textOf, type Value } from './values.js';

const CACHED_PATTERNS = 1000;
const compiled = new BoundedCache<string, JavaPattern>(CACHED_PATTERNS);

/** From a pattern or its text. */
export function patternOf(value: Value): JavaPattern {
  if (patternObject.is(value)) return value.self;
  const source = textOf(value);
  let pattern = compiled.get(source);
  if (pattern === undefined) compiled.set(source, (pattern = JavaPattern.compile(source)));
  return pattern;
}

/** A match as Groovy shows it: its text, or the list of its groups if it has any. */
export const groupsOf = (match: JavaMatch): Value =>
  match.length === 1 ? match[0] : Array.from(match, (group) => group ?? null);

export function split(pattern: JavaPattern, text: string, limit = 0): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const { index, end } of pattern.matchAll(text)) {
    if (parts.length + 1 === limit) break;
    if (end === 0) continue;
    parts.push(text.slice(from, index));
    from = end;
  }
  if (parts.length === 0) return [text];
  parts.push(text.slice(from));
  while (limit === 0 && parts.at(-1) === '') parts.pop();
  return parts;
}

interface Search {
  readonly pattern: JavaPattern;
  readonly text: string;
  rest?: Iterator<JavaMatch, void>;
  match?: JavaMatch;
  all?: Value[];
}

function find(self: Search): boolean {
  self.match = (self.rest ??= self.pattern.matchAll(self.text)).next().value ?? undefined;
  return self.match !== undefined;
}

function current({ match }: Search): JavaMatch {
  if (match === undefined) throw new ScriptError('java.lang.IllegalStateException', 'No match found');
  return match;
}

const allOf = (self: Search): Value[] => (self.all ??= Array.from(self.pattern.matchAll(self.text), groupsOf));

const matcher = facade<Search>('java.util.regex.Matcher', {
  find,
  asBoolean: (self) => find(Object.assign(self, { rest: undefined })),
  matches: (self) => (self.match = self.pattern.execWhole(self.text)) !== undefined,
  group: (self, index) => current(self)[checkIndex(numberOf(index ?? 0), current(self).length)],
  groupCount: ({ pattern }) => pattern.groupCount,
  start: (self) => current(self).index,
  end: (self) => current(self).end,
  replaceAll: ({ pattern, text }, replacement) => pattern.replaceAll(text, textOf(replacement)),
  replaceFirst: ({ pattern, text }, replacement) => pattern.replaceFirst(text, textOf(replacement)),
  getAt: (self, index) => allOf(self)[checkIndex(fromEnd(index, allOf(self).length), allOf(self).length)],
  'size getCount': (self) => allOf(self).length,
  toList: (self) => [...allOf(self)],
});

export const matcherOf = (pattern: JavaPattern, text: string): Value => matcher({ pattern, text });

export const patternObject = facade<JavaPattern>('java.util.regex.Pattern', {
  'pattern getPattern toString hashKey': ({ source }) => source,
  matcher: (self, text) => matcherOf(self, textOf(text)),
  split: (self, text) => split(self, textOf(text)),
});
