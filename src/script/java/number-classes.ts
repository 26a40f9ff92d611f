import { javaTrim } from '../../java/index.js';
import { calculate, compareNumbers, Decimal, isWhole, notANumber, Real, truncated, wholeOf } from './numbers.js';
import type { AnyNumber } from './numbers.js';
import { anyNumberOf, closureOf, display, facade, isNumber, JavaClass, methods, numberOf, textOf } from './values.js';
import type { Value } from './values.js';

const REAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;

/** Undefined unless the text is a number of so many bits. */
export function readWhole(text: string, bits: number): AnyNumber | undefined {
  if (!/^[+-]?0*\d{1,19}$/.test(text)) return undefined;
  const digits = BigInt(text);
  return BigInt.asIntN(bits, digits) === digits ? wholeOf(digits) : undefined;
}

export function parseWhole(text: string, bits: number): AnyNumber {
  const number = readWhole(text, bits);
  if (number === undefined) throw notANumber(text);
  return number;
}

export function parseReal(text: string): Real {
  if (!REAL.test(javaTrim(text))) throw notANumber(text);
  return new Real(Number(javaTrim(text)));
}

export const negated = (number: AnyNumber): AnyNumber => calculate('*', number, -1);
const absolute = (number: AnyNumber): AnyNumber => (numberOf(number) < 0 ? negated(number) : number);

function round(self: AnyNumber, places: Value): AnyNumber {
  if (self instanceof Decimal) return self.rounded(numberOf(places ?? 0));
  if (typeof self === 'number') return self;
  if (places === undefined) return truncated(new Real(Math.round(self.value)));
  const factor = 10 ** numberOf(places);
  return new Real(Math.floor(self.value * factor + 0.5) / factor);
}

export const numberMethods = methods<AnyNumber>({
  'intValue toInteger': (self) => truncated(self, 32),
  'longValue toLong': (self) => truncated(self),
  'doubleValue floatValue toDouble': (self) => new Real(numberOf(self)),
  intdiv: (self, divisor) => truncated(calculate('/', self, anyNumberOf(divisor), false)),
  abs: absolute,
  round,
  times(self, action) {
    for (let count = 0; count < Math.trunc(numberOf(self)); count++) closureOf(action)(count);
  },
});

function choose(first: Value, second: Value, sign: number): AnyNumber {
  const [a, b] = [anyNumberOf(first), anyNumberOf(second)];
  const chosen = sign * compareNumbers(a, b) >= 0 ? a : b;
  return isWhole(a) && isWhole(b) ? chosen : new Real(numberOf(chosen));
}

const wholeClass = (name: string, parser: string, bits: number): JavaClass =>
  new JavaClass(
    `java.lang.${name}`,
    {
      [`new valueOf ${parser}`]: (_, value) => (isNumber(value) ? value : parseWhole(textOf(value ?? 'null'), bits)),
      toString: (_: undefined, value: Value) => (value === undefined ? `class java.lang.${name}` : display(value)),
    },
    { MAX_VALUE: wholeOf(2n ** BigInt(bits - 1) - 1n), MIN_VALUE: wholeOf(-(2n ** BigInt(bits - 1))) },
  );

const counter = facade<{ count: number }>('java.util.concurrent.atomic.AtomicLong', {
  'get intValue longValue': ({ count }) => count,
  set: (self, count) => void (self.count = numberOf(count)),
  incrementAndGet: (self) => ++self.count,
  decrementAndGet: (self) => --self.count,
  getAndIncrement: (self) => self.count++,
  addAndGet: (self, more) => (self.count += numberOf(more)),
  toString: ({ count }: { count: number }) => String(count),
});

export const numberClasses = (): JavaClass[] => [
  wholeClass('Integer', 'parseInt', 32),
  wholeClass('Long', 'parseLong', 64),
  ...['Double', 'Float'].map(
    (name) =>
      new JavaClass(`java.lang.${name}`, { [`new valueOf parse${name}`]: (_, value) => parseReal(display(value)) }),
  ),
  ...['AtomicInteger', 'AtomicLong'].map(
    (name) =>
      new JavaClass(`java.util.concurrent.atomic.${name}`, {
        new: (_, from) => counter({ count: numberOf(from ?? 0) }),
      }),
  ),
  new JavaClass('java.lang.Math', {
    min: (_, a, b) => choose(a, b, -1),
    max: (_, a, b) => choose(a, b, 1),
    abs: (_, a) => (isWhole(a) ? absolute(a) : new Real(Math.abs(numberOf(a)))),
    round: (_, a) => truncated(new Real(Math.round(numberOf(a)))),
    floor: (_, a) => new Real(Math.floor(numberOf(a))),
    ceil: (_, a) => new Real(Math.ceil(numberOf(a))),
    pow: (_, a, b) => new Real(numberOf(a) ** numberOf(b)),
    random: () => new Real(Math.random()),
  }),
];
