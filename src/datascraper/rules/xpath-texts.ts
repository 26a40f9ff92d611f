// Where the XPath library strays from XPath 1.0 in making text: it counts UTF-16 units, and misspells some numbers.
import type { XPathValue } from './xpath-expression.js';

type Context = { contextNode: { text: string } };

const charactersOf = (value: XPathValue): string[] => [...value.stringValue()];

export const TEXT_FUNCTIONS = {
  'string-length': ({ contextNode }: Context, text?: XPathValue): number =>
    (text ? charactersOf(text) : [...contextNode.text]).length,

  substring(_: Context, text: XPathValue, start: XPathValue, length?: XPathValue): string {
    const first = Math.round(start.numberValue());
    const end = length ? first + Math.round(length.numberValue()) : Infinity;
    return charactersOf(text)
      .filter((_character, at) => at + 1 >= first && at + 1 < end)
      .join('');
  },

  translate(_: Context, text: XPathValue, from: XPathValue, to: XPathValue): string {
    const [old, fresh] = [charactersOf(from), charactersOf(to)];
    return charactersOf(text)
      .map((character) => (old.includes(character) ? (fresh[old.indexOf(character)] ?? '') : character))
      .join('');
  },
};

/** Without an exponent. */
export function spellNumber(number: number): string {
  const [, sign, first, rest = '', exponent] = /^(-?)(\d)(?:\.(\d+))?e([-+]\d+)$/.exec(String(number)) ?? [];
  if (exponent === undefined) return String(number);
  const [digits, shift] = [first + rest, Number(exponent)];
  return sign + (shift < 0 ? `0.${'0'.repeat(-shift - 1)}${digits}` : digits.padEnd(shift + 1, '0'));
}
