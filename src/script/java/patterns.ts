import { JavaPattern, type JavaMatch } from '../../java/index.js';
import { BoundedCache } from '../../store/index.js';
import { badArgument, ScriptError } from '../script-error.js';
import { checkIndex, fromEnd } from './collections.js';
import { arrayOf, closureOf, display, facade, numberOf, textOf, type Value } from './values.js';

const CACHED_PATTERNS = 1000;
const compiled = new BoundedCache<string, JavaPattern>(CACHED_PATTERNS);

/** One from a bean is compiled only if it is used, since a list may have thousands. */
interface LazyPattern {
  readonly source: string;
  compiled?: JavaPattern;
}

const compiledFrom = (pattern: LazyPattern): JavaPattern => (pattern.compiled ??= patternOf(pattern.source));

/** From a pattern or its text. */
export function patternOf(value: Value): JavaPattern {
  if (patternObject.is(value)) return compiledFrom(value.self);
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
  if (parts.length === 0) return arrayOf([text]);
  parts.push(text.slice(from));
  while (limit === 0 && parts.at(-1) === '') parts.pop();
  return arrayOf(parts);
}

/** The replacement is text with `$1`, or a closure that gets each match. */
export function replaceMatches(pattern: JavaPattern, text: string, replacement: Value, most: number): string {
  if (typeof replacement !== 'function')
    return pattern[most === 1 ? 'replaceFirst' : 'replaceAll'](text, textOf(replacement));
  let [result, from] = ['', 0];
  for (const match of pattern.matchAll(text)) {
    result += text.slice(from, match.index) + display(closureOf(replacement)(groupsOf(match)));
    from = match.end;
    if (--most === 0) break;
  }
  return result + text.slice(from);
}

interface Search {
  readonly pattern: JavaPattern;
  readonly text: string;
  rest?: Iterator<JavaMatch, void>;
  match?: JavaMatch;
  all?: JavaMatch[];
}

function find(self: Search, from?: Value): boolean {
  if (from !== undefined)
    self.rest = self.pattern.matchAll(self.text, checkIndex(numberOf(from), self.text.length + 1));
  self.match = (self.rest ??= self.pattern.matchAll(self.text)).next().value ?? undefined;
  return self.match !== undefined;
}

/** The next `find` goes on after it. */
function settleOn(self: Search, match: JavaMatch | undefined): boolean {
  self.match = match;
  if (match) self.rest = self.pattern.matchAll(self.text, Math.max(match.end, match.index + 1));
  return match !== undefined;
}

function current({ match }: Search): JavaMatch {
  if (match === undefined) throw new ScriptError('java.lang.IllegalStateException', 'No match found');
  return match;
}

function group(self: Search, which: Value): Value {
  const index = typeof which === 'string' ? self.pattern.groupNamed(which) : numberOf(which ?? 0);
  if (index === undefined) throw badArgument(`No group with name <${display(which)}>`);
  return current(self)[checkIndex(index, current(self).length)];
}

const allOf = (self: Search): JavaMatch[] => (self.all ??= [...self.pattern.matchAll(self.text)]);

const matcher = facade<Search>('java.util.regex.Matcher', {
  find,
  asBoolean: (self) => find(self, 0),
  matches: (self) => settleOn(self, self.pattern.execWhole(self.text)),
  lookingAt: (self) => settleOn(self, self.pattern.lookingAt(self.text) ? self.pattern.exec(self.text) : undefined),
  group,
  groupCount: ({ pattern }) => pattern.groupCount,
  start: (self) => current(self).index,
  end: (self) => current(self).end,
  replaceAll: ({ pattern, text }, replacement) => pattern.replaceAll(text, textOf(replacement)),
  replaceFirst: ({ pattern, text }, replacement) => pattern.replaceFirst(text, textOf(replacement)),
  getAt(self, index) {
    const all = allOf(self);
    settleOn(self, all[checkIndex(fromEnd(index, all.length), all.length)]);
    return groupsOf(current(self));
  },
  'size getCount': (self) => allOf(self).length,
  toList: (self) => allOf(self).map(groupsOf),
});

export const matcherOf = (pattern: JavaPattern, text: string): Value => matcher({ pattern, text });

export const patternObject = facade<LazyPattern>('java.util.regex.Pattern', {
  'pattern getPattern toString hashKey': ({ source }) => source,
  matcher: (self, text) => matcherOf(compiledFrom(self), textOf(text)),
  split: (self, text) => split(compiledFrom(self), textOf(text)),
});

/** It fails at once if the text is no pattern. */
export function compiledPattern(value: Value): Value {
  const compiled = patternOf(value);
  return patternObject({ source: compiled.source, compiled });
}
