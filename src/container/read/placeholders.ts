import type { Variables } from '../model.js';
import { ValueError } from '../problem.js';
import { partsOf, splitAtDefault, STANDARD_SYNTAX, type Part } from './placeholder-syntax.js';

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
    const filled = fillParts(partsOf(value, syntax), depth);
    pending.pop();
    return filled;
  };

  const replace = (body: string, depth: number): string => {
    const { nameParts, fallback } = splitAtDefault(partsOf(body, syntax), separator);
    const name = fillParts(nameParts, depth);
    // A name may hold the separator, unless it is computed.
    const value = (body === name || body.includes(prefix) ? undefined : valueOf(body, depth)) ?? valueOf(name, depth);
    if (value !== undefined) return value;
    if (fallback) return fillParts(fallback, depth);
    // The launch id is filled in later, by the paths themselves.
    if (lenient || name === 'launchId') return prefix + name + suffix;
    throw new ValueError(
      `the placeholder ${prefix}${name}${suffix} has no value`,
      `Give it one with -D${name}=…, or a default: ${prefix}${name}${separator}…${suffix}. ` +
        'If it is not meant for Spring, set ignoreUnresolvablePlaceholders on the configurer.',
    );
  };

  const fillParts = (parts: Part[], depth: number): string => {
    let result = '';
    for (const part of parts) {
      if (typeof part !== 'string' && (++steps > MOST_STEPS || depth > MOST_DEPTH || result.length > LONGEST_RESULT)) {
        throw new ValueError('the placeholders expand without a reasonable end');
      }
      result += typeof part === 'string' ? part : replace(part.body, depth + 1);
    }
    return result;
  };
  return source.includes(prefix) ? fillParts(partsOf(source, syntax), 0) : source;
}
