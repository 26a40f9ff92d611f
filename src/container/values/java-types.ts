import { JavaPattern, JavaPatternError, parseProperties } from '../../java/index.js';
import { WeakValues } from '../../store/index.js';
import { ValueError } from '../problem.js';
import { mapOf } from './collection-types.js';
import { string, textOf } from './scalar-types.js';
import { describeRaw, valueType } from './value-type.js';

/** A script may edit a list thousands of times, and each edit converts all its items. */
const patternsInUse = new WeakValues<JavaPattern>();

/** A regular expression in Java's syntax. */
export const pattern = valueType('pattern', (raw): JavaPattern => {
  if (raw instanceof JavaPattern) return raw;
  const source = textOf(raw, 'a regular expression');
  try {
    let compiled = patternsInUse.get(source);
    if (compiled === undefined) patternsInUse.set(source, (compiled = JavaPattern.compile(source)));
    return compiled;
  } catch (error) {
    if (!(error instanceof JavaPatternError)) throw error;
    throw new ValueError(`cannot use the regular expression ${describeRaw(source)}: ${error.message}`);
  }
});

/** `<props>`, a `<map>` of text, or text in Java's Properties syntax. */
export const properties = valueType('properties', (raw): Map<string, string> =>
  typeof raw === 'string'
    ? new Map(parseProperties(raw).map(({ key, value }) => [key, value]))
    : mapOf(string).convert(raw),
);
