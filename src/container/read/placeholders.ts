import type { Variables } from '../model.js';
import { ValueError } from '../problem.js';

export interface PlaceholderSyntax {
  readonly prefix: string;
  readonly suffix: string;
  /** Between a name and its default. */
  readonly separator: string;
  /** Leaves a placeholder that has no value as it stands. */
  readonly lenient: boolean;
}

export const STANDARD_SYNTAX: PlaceholderSyntax = { prefix: '${', suffix: '}', separator: ':', lenient: false };
const OPENING: Record<string, string> = { '}': '{', ']': '[', ')': '(' };
const MOST_STEPS = 100_000;
const MOST_DEPTH = 100;
const LONGEST_RESULT = 16 * 1024 * 1024;

/** A system property, or else an environment variable, for which `a.b-c` may be spelt `A_B_C`. */
export function variableOf({ systemProperties, environment }: Variables, name: string): string | undefined {
  if (Object.hasOwn(systemProperties, name)) return systemProperties[name];
  const spellings = [name, name.toUpperCase()].flatMap((cased) => [
    cased,
    cased.replaceAll('.', '_'),
    cased.replace(/[.-]/g, '_'),
  ]);
  const found = spellings.find((spelling) => Object.hasOwn(environment, spelling));
  return found === undefined ? undefined : environment[found];
}

/** Replaces `${name}` and `${name:default}`. Names, defaults and values may hold placeholders themselves. */
export function fillPlaceholders(
  source: string,
  lookUp: (name: string) => string | undefined,
  syntax = STANDARD_SYNTAX,
): string {
  const { prefix, suffix, separator, lenient } = syntax;
  const pending: string[] = [];
  let steps = 0;

  const valueOf = (name: string, depth: number): string | undefined => {
    const value = lookUp(name);
    if (value === undefined) return undefined;
    if (pending.includes(name)) throw new ValueError(`the placeholder ${prefix}${name}${suffix} refers to itself`);
    pending.push(name);
    const filled = fill(value, depth);
    pending.pop();
    return filled;
  };

  const replace = (body: string, depth: number): string => {
    const split = separator === '' ? -1 : findOutside(body, separator, 0, syntax);
    const name = fill(split < 0 ? body : body.slice(0, split), depth);
    const value = (split < 0 ? undefined : valueOf(body, depth)) ?? valueOf(name, depth);
    if (value !== undefined) return value;
    if (split >= 0) return fill(body.slice(split + separator.length), depth);
    // The launch id is filled in later, by the paths themselves.
    if (lenient || name === 'launchId') return prefix + body + suffix;
    throw new ValueError(
      `the placeholder ${prefix}${name}${suffix} has no value`,
      `Give it one with -D${name}=…, or a default: ${prefix}${name}${separator}…${suffix}. ` +
        'If it is not meant for Spring, set ignoreUnresolvablePlaceholders on the configurer.',
    );
  };

  const fill = (text: string, depth: number): string => {
    let result = '';
    let at = 0;
    for (let start; (start = text.indexOf(prefix, at)) >= 0;) {
      const end = findOutside(text, suffix, start + prefix.length, syntax);
      if (end < 0) break;
      if (++steps > MOST_STEPS || depth > MOST_DEPTH || result.length > LONGEST_RESULT) {
        throw new ValueError('the placeholders expand without a reasonable end');
      }
      const escaped = text[start - 1] === '\\';
      result += text.slice(at, escaped ? start - 1 : start);
      at = end + suffix.length;
      result += escaped ? text.slice(start, at) : replace(text.slice(start + prefix.length, end), depth + 1);
    }
    return result + text.slice(at);
  };
  return fill(source, 0);
}

/** Where `sought` next stands outside any nested placeholder. */
function findOutside(text: string, sought: string, from: number, { prefix, suffix }: PlaceholderSyntax): number {
  const opening = OPENING[suffix] === prefix.at(-1) ? prefix.at(-1)! : prefix;
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    if (depth === 0 && text.startsWith(sought, at)) return at;
    if (text.startsWith(suffix, at)) depth--;
    else if (text.startsWith(opening, at)) depth++;
  }
  return -1;
}
