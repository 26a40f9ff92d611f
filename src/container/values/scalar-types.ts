import { didYouMean } from '../did-you-mean.js';
import { ValueError } from '../problem.js';
import { JavaDouble } from './java-double.js';
import { describeRaw, valueType, type ValueType } from './value-type.js';

/** The text of a single value. A list of one stands for its element. */
export function textOf(raw: unknown, expected: string): string {
  if (typeof raw === 'string') return raw;
  if (typeof raw === 'number' || typeof raw === 'boolean' || typeof raw === 'bigint') return String(raw);
  if (raw instanceof JavaDouble) return raw.toString();
  if (Array.isArray(raw) && raw.length === 1) return textOf(raw[0], expected);
  throw new ValueError(`expected ${expected}, but found ${describeRaw(raw)}`);
}

/** In Properties text a `#` starts a comment only at the start of a line, which surprises many. */
function commentRemedy(text: string): string | undefined {
  return /\s#/.test(text) ? 'Move the comment to a line of its own.' : undefined;
}

export const string = valueType('string', (raw) => (raw === null ? '' : textOf(raw, 'text')));

export const anyValue = valueType<unknown>('any value', (raw) => raw);

export const isTrueToSpring = (text: string): boolean => /^(true|on|yes|1)$/i.test(text.trim());

export const boolean = valueType('boolean', (raw) => {
  const text = textOf(raw, 'true or false');
  if (isTrueToSpring(text)) return true;
  if (/^(false|off|no|0)$/i.test(text.trim())) return false;
  throw new ValueError(`${describeRaw(text)} is neither true nor false`, commentRemedy(text) ?? 'Write true or false.');
});

function integerType(name: string, bits: bigint): ValueType<number> {
  const limit = 1n << (bits - 1n);
  return valueType(name, (raw) => {
    // Code may write Long.MAX_VALUE as the nearest double, or "no limit" as Infinity.
    if (typeof raw === 'number' && (Number.isInteger(raw) || raw === Infinity) && bits === 64n) return raw;
    const text = textOf(raw instanceof JavaDouble ? Math.trunc(raw.value) : raw, 'a whole number');
    // Spring drops white space anywhere in a number, and reads 0x and # as hexadecimal.
    const match = /^(?:([+-]?)(\d{1,400})|(-?)(?:0[xX]|#)([\da-fA-F]{1,400}))$/.exec(text.replace(/[^\S\u00a0]/g, ''));
    if (!match) {
      const remedy = commentRemedy(text) ?? 'Write digits only, without a unit or separators.';
      throw new ValueError(`${describeRaw(text)} is not a whole number`, remedy);
    }
    const size = BigInt(match[2] ?? `0x${match[4]}`);
    const value = (match[1] ?? match[3]) === '-' ? -size : size;
    if (value < -limit || value >= limit) {
      throw new ValueError(`${text.trim()} is out of range`, `Use a number from ${-limit} to ${limit - 1n}.`);
    }
    return Number(value);
  });
}

export const int = integerType('int', 32n);

/** Exact up to 2^53; beyond that, the nearest double. */
export const long = integerType('long', 64n);

export const double = valueType('double', (raw) => {
  if (typeof raw === 'number') return raw;
  const text = textOf(raw, 'a number');
  const match = /^(?:([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[fFdD]?|([+-]?(?:Infinity|NaN)))$/.exec(
    text.replace(/[^\S\u00a0]/g, ''),
  );
  if (match) return Number(match[1] ?? match[2]);
  throw new ValueError(`${describeRaw(text)} is not a number`, commentRemedy(text) ?? 'Write a number such as 2.5.');
});

/** Rounded to single precision, as Java holds it. */
export const float = valueType('float', (raw) => Math.fround(double.convert(raw)));

export function enumOf<const Names extends readonly string[]>(...names: Names): ValueType<Names[number]> {
  return valueType(names.join(' | '), (raw) => {
    const text = textOf(raw, `one of ${names.join(', ')}`).trim();
    if (names.includes(text)) return text;
    const remedy = commentRemedy(text) ?? didYouMean(text, names);
    throw new ValueError(`${describeRaw(text)} is not one of ${names.join(', ')}`, remedy);
  });
}
