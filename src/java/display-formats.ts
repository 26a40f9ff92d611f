import { timestamp14 } from './timestamps.js';

/** As Java's US number format: `1,234.5`, `∞`, `NaN`. */
export function formatDecimal(value: number, mostDigits: number, fewestDigits = 0): string {
  if (Number.isNaN(value)) return 'NaN';
  if (value < 0) return `-${formatDecimal(-value, mostDigits, fewestDigits)}`;
  if (value === Infinity) return '∞';
  const [whole = '', fraction = ''] = tieToEven(value, mostDigits).toFixed(mostDigits).split('.');
  const shown = fraction.replace(/0+$/, '').padEnd(fewestDigits, '0');
  return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (shown && `.${shown}`);
}

/** `toFixed` rounds an exact half up, and Java to the even digit. */
function tieToEven(value: number, digits: number): number {
  if ((value * 2 ** (digits + 1)) % 2 !== 1) return value;
  const below = Math.floor(value * 10 ** digits);
  return (below + (below % 2)) / 10 ** digits;
}

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

/** `761 B`, `7.6 KiB`, `11 KiB`. */
export function formatBytes(bytes: number): string {
  const power = BYTE_UNITS.findLastIndex((_, at) => bytes >= 1024 ** at);
  if (power < 0) return '0 B';
  const amount = bytes / 1024 ** power;
  const digits = power > 0 && amount < 10 ? 1 : 0;
  return `${formatDecimal(amount, digits, digits)} ${BYTE_UNITS[power]}`;
}

const TIME_UNITS = [
  ['d', 86_400_000, Infinity],
  ['h', 3_600_000, 24],
  ['m', 60_000, 60],
  ['s', 1000, 60],
  ['ms', 1, 1000],
] as const;

/** `1h2s30ms`. */
export function formatDuration(milliseconds: number): string {
  const parts = TIME_UNITS.map(([unit, size, perNext]) => {
    const count = Math.floor(milliseconds / size) % perNext;
    return count > 0 ? count + unit : '';
  });
  return parts.join('') || '0ms';
}

/** `202401312359`, as in the titles of reports. */
export const currentMinute = (): string => timestamp14(Date.now()).slice(0, 12);

/** As `Double.toString` does. */
export function formatDouble(value: number): string {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-3 && size < 1e7)) return Number.isInteger(value) ? value.toFixed(1) : String(value);
  return value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.0e')
    .replace(/e\+?/, 'E');
}
