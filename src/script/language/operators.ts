import { invoke } from '../java/members.js';
import { negated } from '../java/number-classes.js';
import { calculate, Decimal, isWhole, wholeOf } from '../java/numbers.js';
import { compiledPattern, matcherOf, patternObject, patternOf } from '../java/patterns.js';
import {
  anyNumberOf,
  areEqual,
  closureOf,
  compare,
  display,
  isCollection,
  isNumber,
  isTrue,
  JavaClass,
} from '../java/values.js';
import { JavaObject, numberOf, simpleName, typeNameOf, type Value } from '../java/values.js';
import { badArgument, nullPointer, outsideSubset } from '../script-error.js';
import { isInstance } from './conversions.js';
import type { Dialect } from './syntax.js';

const MAX_RANGE = 10_000_000;

const ON_BITS = new Map<string, (a: bigint, b: bigint) => bigint>([
  ['&', (a, b) => a & b],
  ['|', (a, b) => a | b],
  ['^', (a, b) => a ^ b],
  ['<<', (a, b) => BigInt.asIntN(64, a << (b & 63n))],
]);
const METHOD_NAMES = new Map(Object.entries({ '+': 'plus', '-': 'minus', '*': 'multiply', '<<': 'leftShift' }));

export function applyUnary(operator: string, operand: Value): Value {
  if (operator === '!') return !isTrue(operand);
  if (operator === '~') return compiledPattern(operand);
  return operator === '-' ? negated(anyNumberOf(operand)) : anyNumberOf(operand);
}

export function applyBinary(operator: string, left: Value, right: Value, dialect: Dialect): Value {
  const isGroovy = dialect === 'groovy';
  switch (operator) {
    case '==':
    case '!=': {
      // Groovy lets a UURI compare itself with text, but not the other way round.
      const isUriWithText = isGroovy && typeof right === 'string' && left instanceof JavaObject && left.isA('UURI');
      return areEqual(isUriWithText ? display(left) : left, right) === (operator === '==');
    }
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
      return isCase(right, left);
    case '..':
    case '..<':
      return range(left, right, operator === '..');
  }
  const onBits = ON_BITS.get(operator);
  if (onBits && isWhole(left) && isWhole(right))
    return wholeOf(onBits(Decimal.of(left).digits, Decimal.of(right).digits));
  if (onBits && typeof left === 'boolean' && typeof right === 'boolean')
    return onBits(BigInt(left), BigInt(right)) !== 0n;
  if (!onBits && isNumber(left) && isNumber(right)) return calculate(operator, left, right, isGroovy);
  const holdsItems = isGroovy && (isCollection(left) || left instanceof Map);
  if (operator === '+' && !holdsItems && (typeof left === 'string' || typeof right === 'string')) {
    return display(left, isGroovy) + display(right, isGroovy);
  }
  if (left === null || (right === null && isNumber(left))) throw nullPointer(`null cannot be used with ${operator}`);
  const method = isGroovy ? METHOD_NAMES.get(operator) : undefined;
  if (method) return invoke(left, method, [right]);
  throw outsideSubset(`${simpleName(typeNameOf(left))} ${operator} ${simpleName(typeNameOf(right))}`);
}

/** Groovy's test for `in` and `case`. */
export function isCase(test: Value, value: Value): boolean {
  if (test instanceof Map) return isTrue(invoke(test, 'get', [value]));
  if (isCollection(test)) return isTrue(invoke(test, 'contains', [value]));
  if (typeof test === 'function') return isTrue(closureOf(test)(value));
  if (test instanceof JavaClass) return isInstance(value, test.name);
  if (patternObject.is(test)) return value !== null && patternOf(test).matches(display(value));
  return typeof test === 'string' ? value !== null && display(value) === test : areEqual(value, test);
}

function range(first: Value, last: Value, isInclusive: boolean): number[] {
  const [from, to] = [numberOf(first), numberOf(last)];
  if (!Number.isSafeInteger(from)) throw outsideSubset(`a range from ${display(first)}`);
  const length = isInclusive ? Math.floor(Math.abs(to - from)) + 1 : Math.ceil(Math.abs(to - from));
  if (length > MAX_RANGE) throw badArgument(`a range may hold ${MAX_RANGE} numbers at most`);
  return Array.from({ length }, (_, index) => from + index * Math.sign(to - from));
}
