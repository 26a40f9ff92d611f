import type { Variables } from '../model.js';
import { ValueError } from '../problem.js';
import { elementAt, findTarget, readTarget } from '../property-path.js';
import { variableOf } from '../read/placeholders.js';
import { JavaDouble } from '../values/java-double.js';
import { boolean, long } from '../values/scalar-types.js';
import { describeRaw } from '../values/value-type.js';
import type { Expression } from './parse-expression.js';
import { staticField } from './static-field.js';

export interface ExpressionScope {
  readonly variables: Variables;
  /** Absent while no bean exists yet. */
  readonly bean?: (name: string) => unknown;
}

/** Java has longer forms of some others, as with a radix or an offset. */
const TAKES_TWO = /^(get|getProperty|getOrDefault|min|max|replace|substring)$/;

/** `systemProperties`, `systemEnvironment` or `environment`. */
class VariableTable {
  constructor(readonly get: (name: string) => string | undefined) {}
}

class JavaType {
  constructor(readonly name: string) {}
}

/** The text that Java makes of a value when it joins it to other text. */
export function javaText(value: unknown): string {
  if (typeof value === 'number') return new JavaDouble(value).toString();
  if (typeof value !== 'object' || value === null) return String(value);
  throw new ValueError(`${describeRaw(value)} cannot be used as text`);
}

/** Whole numbers are bigints and real ones are numbers, because Java divides them differently. */
export function evaluateExpression(node: Expression, scope: ExpressionScope): unknown {
  const valueOf = (each: Expression) => evaluateExpression(each, scope);
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'type':
      return new JavaType(node.name.replace(/^java\.lang\./, ''));
    case 'list':
      return node.items.map(valueOf);
    case 'name':
      return named(node.name, scope);
    case 'index': {
      const target = valueOf(node.target);
      // A bare word in the brackets of a map is the key itself.
      const key = node.key.kind === 'name' && !Array.isArray(target) ? node.key.name : javaText(valueOf(node.key));
      return target instanceof VariableTable ? (target.get(key) ?? null) : elementAt(target, key, 'the value');
    }
    case 'member': {
      const target = valueOf(node.target);
      if (target === null && node.nullSafe) return null;
      return node.args ? call(target, node.name, node.args.map(valueOf), scope) : property(target, node.name);
    }
    case 'unary':
      if (node.operator === '!') return !boolean.convert(valueOf(node.operand));
      return calculate(node.operator, 0n, valueOf(node.operand));
    case 'binary':
      if (node.operator === '&&') return boolean.convert(valueOf(node.left)) && boolean.convert(valueOf(node.right));
      if (node.operator === '||') return boolean.convert(valueOf(node.left)) || boolean.convert(valueOf(node.right));
      return wrapped(node, calculate(node.operator, valueOf(node.left), valueOf(node.right)));
    case 'choice': {
      const test = valueOf(node.test);
      if (node.then) return valueOf(boolean.convert(test) ? node.then : node.otherwise);
      return test === null || test === '' ? fallback(node.otherwise, scope) : test;
    }
  }
}

/** A deliberate quirk: as in Java, arithmetic on literals without an L overflows at 32 bits. */
function wrapped(node: Expression, result: unknown): unknown {
  return typeof result === 'bigint' ? BigInt.asIntN(isInt(node) ? 32 : 64, result) : result;
}

function isInt(node: Expression): boolean {
  if (node.kind === 'binary') return isInt(node.left) && isInt(node.right);
  return node.kind === 'unary' ? isInt(node.operand) : node.kind === 'literal' && node.isInt === true;
}

/** A bare word after `?:` is a bean's name, though its author mostly meant text. */
function fallback(node: Expression, scope: ExpressionScope): unknown {
  try {
    return evaluateExpression(node, scope);
  } catch (error) {
    if (node.kind !== 'name' || !(error instanceof ValueError)) throw error;
    throw new ValueError(error.message, `Set the variable, or put the text in quotes: '${node.name}'.`);
  }
}

function named(name: string, { variables, bean }: ExpressionScope): unknown {
  const table = (values: Variables['environment']) =>
    new VariableTable((key) => (Object.hasOwn(values, key) ? values[key] : undefined));
  if (name === 'systemProperties') return table(variables.systemProperties);
  if (name === 'systemEnvironment') return table(variables.environment);
  if (name === 'environment') return new VariableTable((key) => variableOf(variables, key));
  if (bean) return bean(name);
  throw new ValueError(`the bean "${name}" cannot be used in the settings of a configurer`);
}

function property(target: unknown, name: string): unknown {
  if (target instanceof VariableTable) return target.get(name) ?? null;
  if (target instanceof JavaType) return staticField(`${target.name}.${name}`);
  if (target instanceof Map && target.has(name)) return target.get(name);
  return readTarget(findTarget(target, name));
}

function call(target: unknown, method: string, args: unknown[], scope: ExpressionScope): unknown {
  const text = (position: number) => javaText(args[position] ?? null);
  if (args.length > (TAKES_TWO.test(method) ? 2 : 1)) throw unsupported(`${method}() with ${args.length} arguments`);
  if (target instanceof JavaType) {
    if (target.name === 'System' && /^get(env|Property|Properties)$/.test(method)) {
      const table = named(method === 'getenv' ? 'systemEnvironment' : 'systemProperties', scope);
      return args.length === 0 ? table : call(table, 'get', args, scope);
    }
    if (/^(Integer|Long)\.(parseInt|parseLong|valueOf)$/.test(`${target.name}.${method}`))
      return BigInt(long.convert(text(0)));
    if (target.name === 'Math' && /^(min|max)$/.test(method))
      return calculate(method === 'min' ? '<' : '>', args[0], args[1]) ? args[0] : args[1];
  } else if (target instanceof VariableTable || target instanceof Map) {
    const value = target.get(text(0)) as unknown;
    if (/^get(Property|OrDefault)?$/.test(method)) return value ?? args[1] ?? null;
    if (/^contains(Key|Property)$/.test(method)) return value !== undefined;
  } else if (Array.isArray(target)) {
    if (method === 'size') return BigInt(target.length);
    if (method === 'get') return elementAt(target, text(0), 'the list');
  } else if (typeof target === 'string') {
    const methods: Record<string, () => unknown> = {
      trim: () => target.trim(),
      toLowerCase: () => target.toLowerCase(),
      toUpperCase: () => target.toUpperCase(),
      length: () => BigInt(target.length),
      isEmpty: () => target === '',
      equals: () => target === args[0],
      equalsIgnoreCase: () => target.toLowerCase() === text(0).toLowerCase(),
      contains: () => target.includes(text(0)),
      startsWith: () => target.startsWith(text(0)),
      endsWith: () => target.endsWith(text(0)),
      concat: () => target + text(0),
      replace: () => target.replaceAll(text(0), () => text(1)),
      substring: () => target.slice(Number(args[0]), args.length > 1 ? Number(args[1]) : undefined),
    };
    if (Object.hasOwn(methods, method)) return methods[method]!();
  } else if (args.length === 0 && /^(get|is)[A-Z]/.test(method))
    return property(target, method.replace(/^(get|is)/, ''));
  if (method === 'toString') return javaText(target);
  throw unsupported(`${method}()`);
}

const unsupported = (method: string): ValueError =>
  new ValueError(`the method ${method} is not supported`, 'Write the value itself, or pass it with -Dname=value.');

function calculate(operator: string, left: unknown, right: unknown): unknown {
  const isNumber = (value: unknown) => typeof value === 'bigint' || typeof value === 'number';
  const numeric = isNumber(left) && isNumber(right);
  if (operator === '==' || operator === '!=') return (numeric ? left == right : left === right) === (operator === '==');
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string'))
    return javaText(left) + javaText(right);
  if (!numeric)
    throw new ValueError(`"${operator}" needs numbers, but found ${describeRaw(left)} and ${describeRaw(right)}`);
  // Two bigints go through the same operators as two numbers.
  const [a, b] = (typeof left === typeof right ? [left, right] : [Number(left), Number(right)]) as [number, number];
  if (typeof b === 'bigint' && right === 0n && /[/%]/.test(operator)) throw new ValueError('division by zero');
  const results: Record<string, () => unknown> = {
    '+': () => a + b,
    '-': () => a - b,
    '*': () => a * b,
    '/': () => a / b,
    '%': () => a % b,
    '<': () => a < b,
    '<=': () => a <= b,
    '>': () => a > b,
    '>=': () => a >= b,
  };
  return results[operator]!();
}
