// A whole number is a plain one while that is exact. All have 64 bits, whatever their type in Java.
import { formatDouble } from '../../java/index.js';
import { outsideSubset, ScriptError } from '../script-error.js';

export type AnyNumber = number | Real;

const MAX_LONG = 2n ** 63n - 1n;
/** The decimal places that Groovy keeps of a quotient without an end. */
const QUOTIENT_SCALE = 10;
/** Each product adds digits, so a running average would get ever slower. */
const KEPT_DIGITS = 100;
/** On either side of the point. A crawled "1e999999999" must not fill the memory. */
const MAX_PLACES = 1000;

const sizeOf = (digits: bigint): bigint => (digits < 0n ? -digits : digits);
const precisionOf = (digits: bigint): number => String(sizeOf(digits)).length;

/** A double, so that 2.0 prints and divides as in Java. */
export class Real {
  constructor(readonly value: number) {}

  toString(): string {
    return formatDouble(this.value);
  }
}

/** A `BigDecimal`, which Groovy's fractions are: `digits` with the point moved `scale` places to the left. */
export class Decimal extends Real {
  constructor(
    readonly digits: bigint,
    readonly scale: number,
  ) {
    super(Number(`${digits}e${-scale}`));
  }

  static parse(text: string): Decimal {
    const [, whole, fraction = '', exponent = '0'] = /^([+-]?\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
    const isTooLong = Math.max(`${whole}${fraction}`.length - 1, Math.abs(Number(exponent))) > MAX_PLACES;
    if (whole === undefined || isTooLong || !/\d/.test(whole + fraction)) throw notANumber(text);
    return new Decimal(BigInt(whole + fraction), fraction.length - Number(exponent));
  }

  static of(number: AnyNumber): Decimal {
    if (number instanceof Real) return number instanceof Decimal ? number : Decimal.parse(number.toString());
    // A bean's "no limit" arrives rounded up.
    return new Decimal(number === 2 ** 63 ? MAX_LONG : BigInt(number), 0);
  }

  /** The digits at another scale, with a half rounded away from zero. */
  at(scale: number): bigint {
    return scale >= this.scale
      ? this.digits * tenTo(scale - this.scale)
      : rounded(this.digits, tenTo(this.scale - scale));
  }

  rounded(scale: number): Decimal {
    return new Decimal(this.at(scale), scale);
  }

  toPlainString(): string {
    const places = Math.max(0, this.scale);
    const text = String(sizeOf(this.at(places))).padStart(places + 1, '0');
    return (this.digits < 0n ? '-' : '') + (places === 0 ? text : `${text.slice(0, -places)}.${text.slice(-places)}`);
  }

  override toString(): string {
    const exponent = precisionOf(this.digits) - 1 - this.scale;
    if (this.scale >= 0 && exponent >= -6) return this.toPlainString();
    return `${new Decimal(this.digits, this.scale + exponent).toPlainString()}E${exponent < 0 ? '' : '+'}${exponent}`;
  }
}

/** One beyond 2^53, such as a time of 17 digits. */
export class LargeWhole extends Decimal {}

export const notANumber = (text: string): ScriptError =>
  new ScriptError('java.lang.NumberFormatException', `For input string: "${text.slice(0, 100)}"`);

export const isWhole = (value: unknown): value is number | LargeWhole =>
  typeof value === 'number' || value instanceof LargeWhole;
const isDouble = (number: AnyNumber): boolean => number instanceof Real && !(number instanceof Decimal);
const doubleOf = (number: AnyNumber): number => (number instanceof Real ? number.value : number);

/** For a number from outside the script, which has no type. */
export const numberFrom = (value: number): AnyNumber => (Number.isInteger(value) ? value : new Real(value));

export const wholeOf = (digits: bigint): AnyNumber =>
  Number.isSafeInteger(Number(digits)) ? Number(digits) : new LargeWhole(digits, 0);

/** As a cast to a whole type of so many bits. */
export function truncated(number: AnyNumber, bits = 64): AnyNumber {
  const limit = 2 ** Math.min(bits - 1, 53);
  if (typeof number === 'number' && Math.abs(number) < limit) return Math.trunc(number) + 0;
  if (isDouble(number)) {
    const bound = 2 ** (Math.max(bits, 32) - 1);
    return truncated(Math.max(-bound, Math.min(bound - 1, Math.trunc(doubleOf(number)) || 0)), bits);
  }
  const decimal = Decimal.of(number);
  const digits = decimal.scale > 0 ? decimal.digits / tenTo(decimal.scale) : decimal.at(0);
  return wholeOf(BigInt.asIntN(bits, digits));
}

export function compareNumbers(a: AnyNumber, b: AnyNumber): number {
  const [first, second] = [doubleOf(a), doubleOf(b)];
  if (first !== second) return first - second;
  if (!(a instanceof Decimal && b instanceof Decimal)) return 0;
  const scale = Math.max(a.scale, b.scale);
  return Math.sign(Number(a.at(scale) - b.at(scale)));
}

const onDoubles = (operator: string, a: number, b: number): number =>
  operator === '+' ? a + b : operator === '-' ? a - b : operator === '*' ? a * b : operator === '/' ? a / b : a % b;

/** For `+ - * / %`. Without `keepsFraction`, the quotient of whole numbers is whole. */
export function calculate(operator: string, left: AnyNumber, right: AnyNumber, keepsFraction = true): AnyNumber {
  const [a, b] = [doubleOf(left), doubleOf(right)];
  const result = onDoubles(operator, a, b);
  if (isDouble(left) || isDouble(right)) return new Real(result);
  if (b === 0 && '/%'.includes(operator)) throw new ScriptError('java.lang.ArithmeticException', 'Division by zero');
  if (!isWhole(left) || !isWhole(right)) return shortened(onDecimals(operator, Decimal.of(left), Decimal.of(right)));
  const isExact = [a, b, result].every(Number.isSafeInteger) && (operator !== '/' || a % b === 0);
  if (isExact) return result + 0;
  const [first, second] = [Decimal.of(left), Decimal.of(right)];
  if (operator !== '/') return truncated(onDecimals(operator, first, second));
  const hasFraction = keepsFraction && first.digits % second.digits !== 0n;
  return hasFraction ? quotientOf(first, second) : wholeOf(first.digits / second.digits);
}

function shortened(decimal: Decimal): Decimal {
  const { digits, scale } = decimal;
  const precision = precisionOf(digits);
  if (precision - scale > MAX_PLACES) throw outsideSubset(`a decimal of over ${MAX_PLACES} digits`);
  const kept = Math.min(scale, MAX_PLACES, Math.max(0, scale - precision + KEPT_DIGITS));
  return kept < scale ? decimal.rounded(kept) : decimal;
}

function onDecimals(operator: string, a: Decimal, b: Decimal): Decimal {
  if (operator === '*') return new Decimal(a.digits * b.digits, a.scale + b.scale);
  if (operator === '/') return quotientOf(a, b);
  const scale = Math.max(a.scale, b.scale);
  const [first, second] = [a.at(scale), b.at(scale)];
  if (operator === '%' && sizeOf(first) < sizeOf(second)) return a;
  return new Decimal(operator === '+' ? first + second : operator === '-' ? first - second : first % second, scale);
}

function quotientOf(a: Decimal, b: Decimal): Decimal {
  // A quotient with an end needs no more further places than the divisor has bits.
  if ((a.digits * tenTo(b.digits.toString(2).length)) % b.digits === 0n) {
    let [widened, places] = [a.digits, 0];
    for (; widened % b.digits !== 0n; places++) widened *= 10n;
    return new Decimal(widened / b.digits, a.scale - b.scale + places);
  }
  const precision = Math.max(precisionOf(a.digits), precisionOf(b.digits)) + QUOTIENT_SCALE;
  const ample = precision + precisionOf(b.digits);
  const long = new Decimal((a.digits * tenTo(ample)) / b.digits, a.scale - b.scale + ample);
  const short = long.rounded(long.scale - precisionOf(long.digits) + precision);
  return short.rounded(Math.min(short.scale, Math.max(a.scale, b.scale, QUOTIENT_SCALE)));
}

function rounded(digits: bigint, divisor: bigint): bigint {
  return (digits + (digits < 0n ? -divisor : divisor) / 2n) / divisor;
}

function tenTo(power: number): bigint {
  if (power > 10 * MAX_PLACES) throw outsideSubset(`rounding by ${power} places`);
  return 10n ** BigInt(power);
}
