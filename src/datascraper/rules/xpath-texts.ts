// Where the XPath library strays from XPath 1.0 in making text: it counts UTF-16 units, and misspells some numbers.
import type { XPathValue } from './xpath-expression.js';

type Context = { contextNode: { text: string } };

/** Most text has one unit for each character, and needs no splitting. */
const charactersOf = (text: string): string | string[] => (/[\ud800-\udbff]/.test(text) ? [...text] : text);

export const TEXT_FUNCTIONS = {
  'string-length': ({ contextNode }: Context, text?: XPathValue): number =>
    charactersOf(text ? text.stringValue() : contextNode.text).length,

  substring(_: Context, text: XPathValue, start: XPathValue, length?: XPathValue): string {
    const first = Math.round(start.numberValue());
    const end = length ? first + Math.round(length.numberValue()) : Infinity;
    const part = end > 1 && end > first ? charactersOf(text.stringValue()).slice(Math.max(0, first - 1), end - 1) : '';
    return typeof part === 'string' ? part : part.join('');
  },

  translate(_: Context, text: XPathValue, from: XPathValue, to: XPathValue): string {
    const [old, fresh] = [[...from.stringValue()], [...to.stringValue()]];
    return [...text.stringValue()]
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
