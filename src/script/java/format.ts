import { outsideSubset, ScriptError } from '../script-error.js';
import { Decimal, isWhole } from './numbers.js';
import { anyNumberOf, display, isNumber, numberOf, textOf, type Value } from './values.js';

const FIELD = /%(?:(\d+)\$)?([-0,+]*)(\d*)(?:\.(\d+))?(.?)/g;

/** `String.format`, for %s, %d, %f, %x, %b and %n. */
export function format(template: Value, args: Value[]): string {
  let next = 0;
  return textOf(template).replace(
    FIELD,
    (field, place: string | undefined, flags: string, width: string, places: string | undefined, kind: string) => {
      if (kind === '%' || kind === 'n') return kind === 'n' ? '\n' : '%';
      if (!/[sSdfxXb]/.test(kind)) throw outsideSubset(`the format ${field}`);
      const value = args[place === undefined ? next++ : Number(place) - 1];
      if (value === undefined)
        throw new ScriptError('java.util.MissingFormatArgumentException', `Format specifier '${field}'`);
      let text = spell(value, kind.toLowerCase(), places === undefined ? undefined : Number(places));
      if (/[SX]/.test(kind)) text = text.toUpperCase();
      if (flags.includes(',')) text = text.replace(/\d+/, (digits) => BigInt(digits).toLocaleString('en-US'));
      if (flags.includes('+') && !text.startsWith('-')) text = `+${text}`;
      if (flags.includes('-')) return text.padEnd(Number(width));
      if (!flags.includes('0')) return text.padStart(Number(width));
      return text.replace(/^[-+]?/, (sign) => sign + '0'.repeat(Math.max(0, Number(width) - text.length)));
    },
  );
}

function spell(value: Value, kind: string, places: number | undefined): string {
  if (kind === 'b') return String(value !== null && value !== false);
  if (kind === 'f' && value !== null && Number.isFinite(numberOf(value)))
    return Decimal.of(anyNumberOf(value))
      .rounded(places ?? 6)
      .toPlainString();
  if (kind !== 'x') return display(value, false).slice(0, kind === 'f' && isNumber(value) ? undefined : places);
  // The digits of a negative one depend on whether it is an int or a long.
  if (!isWhole(value) || numberOf(value) < 0) throw outsideSubset(`%x for ${display(value)}`);
  return Decimal.of(value).digits.toString(16);
}
