import { invoke } from '../java/members.js';
import { matcherOf, patternObject, patternOf } from '../java/patterns.js';
import {
  areEqual,
  compare,
  display,
  isNumber,
  isTrue,
  itemsOf,
  numberOf,
  Real,
  simpleName,
  typeNameOf,
  type Value,
} from '../java/values.js';
import { badArgument, nullPointer, outsideSubset, ScriptError } from '../script-error.js';
import type { Dialect } from './syntax.js';

const MAX_RANGE = 10_000_000;
/** The decimal places that Groovy keeps of a quotient. */
const QUOTIENT_SCALE = 10;
/** Groovy's fractions are decimal, so 0.1 + 0.2 is 0.3. A double is exact to this many digits. */
const EXACT_DIGITS = 15;

export function applyUnary(operator: string, operand: Value): Value {
  if (operator === '!') return !isTrue(operand);
  if (operator === '~') return patternObject(patternOf(operand));
  return arithmetic(operator, 0, operand, 'beanshell');
}

export function applyBinary(operator: string, left: Value, right: Value, dialect: Dialect): Value {
  switch (operator) {
    case '==':
      return areEqual(left, right);
    case '!=':
      return !areEqual(left, right);
    case '<':
      return compare(left, right) < 0;
    case '<=':
      return compare(left, right) <= 0;
    case '>':
      return compare(left, right) > 0;
    case '>=':
      return compare(left, right) >= 0;
    case '<=>':
      return Math.sign(compare(left, right));
    case '==~':
      return left !== null && right !== null && patternOf(right).matches(display(left));
    case '=~':
      return matcherOf(patternOf(right), display(left));
    case 'in':
      return isIn(left, right);
    case '<<':
      return invoke(left, 'leftShift', [right]);
    case '..':
    case '..<':
      return range(numberOf(left), numberOf(right), operator === '..');
  }
  if (isNumber(left) && isNumber(right)) return arithmetic(operator, left, right, dialect);
  const isCollection = dialect === 'groovy' && (Array.isArray(left) || left instanceof Set || left instanceof Map);
  if (operator === '+' && !isCollection && (typeof left === 'string' || typeof right === 'string')) {
    return display(left, dialect === 'groovy') + display(right, dialect === 'groovy');
  }
  if (left === null || right === null) throw nullPointer(`null cannot be used with ${operator}`);
  if (operator === '+' || operator === '-') return invoke(left, operator === '+' ? 'plus' : 'minus', [right]);
  throw outsideSubset(`${typeNameOf(left)} ${operator} ${typeNameOf(right)}`);
}

/** What a cast or a typed variable makes of a value. Only `as` reads a number from text. */
export function coerce(value: Value, type: string | undefined, readsText = false): Value {
  if (type === undefined) return value;
  const name = simpleName(type).toLowerCase();
  if (type === 'boolean') return isTrue(value);
  if (value === null) return null;
  if (/^(int|integer|long|short)$/.test(name)) {
    return readsText && typeof value === 'string' ? invoke(value, 'toLong', []) : Math.trunc(numberOf(value));
  }
  if (/^(float|double)$/.test(name)) {
    return readsText && typeof value === 'string' ? invoke(value, 'toDouble', []) : new Real(numberOf(value));
  }
  if (name === 'string') return display(value);
  if (/^(linked)?(hash)?set$/.test(name) && Array.isArray(value)) return new Set(value);
  return readsText && name === 'list' ? itemsOf(value) : value;
}

function isIn(item: Value, holder: Value): boolean {
  if (holder instanceof Map) return isTrue(holder.get(item) ?? null);
  return Array.isArray(holder) || holder instanceof Set
    ? isTrue(invoke(holder, 'contains', [item]))
    : areEqual(item, holder);
}

function arithmetic(operator: string, left: Value, right: Value, dialect: Dialect): Value {
  const [a, b] = [numberOf(left), numberOf(right)];
  const isWhole = typeof left === 'number' && typeof right === 'number';
  if (isWhole && b === 0 && '/%'.includes(operator))
    throw new ScriptError('java.lang.ArithmeticException', 'Division by zero');
  const result =
    operator === '+' ? a + b : operator === '-' ? a - b : operator === '*' ? a * b : operator === '/' ? a / b : a % b;
  if (!isWhole) return new Real(dialect === 'groovy' ? Number(result.toPrecision(EXACT_DIGITS)) : result);
  if (Number.isInteger(result) || dialect === 'beanshell') return Math.trunc(result) + 0;
  return new Real(Number(result.toFixed(QUOTIENT_SCALE)));
}

function range(from: number, to: number, isInclusive: boolean): number[] {
  const length = Math.abs(to - from) + Number(isInclusive);
  if (length > MAX_RANGE) throw badArgument(`a range may hold ${MAX_RANGE} numbers at most`);
  return Array.from({ length }, (_, index) => from + index * Math.sign(to - from));
}
