import type { TreeNode } from '../tree/tree-node.js';

/** Nodes are distinct and in document order. */
export type XPathValue = string | number | boolean | readonly TreeNode[];
export type Operator = (left: XPathValue, right: XPathValue) => XPathValue;
type Plain = string | number | boolean;

/** Where an expression is evaluated. */
export interface Focus {
  node: TreeNode;
  position: number;
  size: number;
  /** It stays the same within predicates. */
  outer: { current: TreeNode; variables?: (name: string) => XPathValue };
}

export const isNodes = (value: XPathValue): value is readonly TreeNode[] => typeof value === 'object';

export function asNodes(value: XPathValue): readonly TreeNode[] {
  if (isNodes(value)) return value;
  throw new Error(`nodes are needed, but the value is "${asText(value)}"`);
}

export function asText(value: XPathValue): string {
  if (isNodes(value)) return value[0]?.text ?? '';
  return typeof value === 'number' ? spellNumber(value) : String(value);
}

export function asNumber(value: XPathValue): number {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  const text = asText(value);
  return /^[ \t\r\n]*-?(\d+(\.\d*)?|\.\d+)[ \t\r\n]*$/.test(text) ? Number(text) : NaN;
}

export const asBoolean = (value: XPathValue): boolean => (isNodes(value) ? value.length > 0 : Boolean(value));

/** Without an exponent. */
function spellNumber(number: number): string {
  const [, sign, first, rest = '', exponent] = /^(-?)(\d)(?:\.(\d+))?e([-+]\d+)$/.exec(String(number)) ?? [];
  if (exponent === undefined) return String(number);
  const [digits, shift] = [first + rest, Number(exponent)];
  return sign + (shift < 0 ? `0.${'0'.repeat(-shift - 1)}${digits}` : digits.padEnd(shift + 1, '0'));
}

export function inDocumentOrder(nodes: ReadonlySet<TreeNode>): TreeNode[] {
  return [...nodes].sort((a, b) => a.order - b.order);
}

function areEqual(a: Plain, b: Plain): boolean {
  if (typeof a === 'boolean' || typeof b === 'boolean') return Boolean(a) === Boolean(b);
  return typeof a === typeof b ? a === b : asNumber(a) === asNumber(b);
}

/** Nodes pass if the text of any does, but beside a boolean they count as one. */
function searchIn(value: XPathValue, other: XPathValue): (passes: (plain: Plain) => boolean) => boolean {
  if (!isNodes(value) || typeof other === 'boolean')
    return (passes) => passes(isNodes(value) ? asBoolean(value) : value);
  const texts: string[] = [];
  return (passes) => value.some((node, at) => passes((texts[at] ??= node.text)));
}

const comparison =
  (holds: (a: Plain, b: Plain) => boolean) =>
  (left: XPathValue, right: XPathValue): boolean => {
    const [inLeft, inRight] = [searchIn(left, right), searchIn(right, left)];
    return inLeft((a) => inRight((b) => holds(a, b)));
  };

const arithmetic = (result: (a: number, b: number) => number) => (left: XPathValue, right: XPathValue) =>
  result(asNumber(left), asNumber(right));

/** Those that need both operands, from the loosest binding to the tightest. */
export const OPERATORS: ReadonlyMap<string, Operator>[] = [
  new Map([
    ['=', comparison(areEqual)],
    ['!=', comparison((a, b) => !areEqual(a, b))],
  ]),
  new Map([
    ['<', comparison((a, b) => asNumber(a) < asNumber(b))],
    ['<=', comparison((a, b) => asNumber(a) <= asNumber(b))],
    ['>', comparison((a, b) => asNumber(a) > asNumber(b))],
    ['>=', comparison((a, b) => asNumber(a) >= asNumber(b))],
  ]),
  new Map([
    ['+', arithmetic((a, b) => a + b)],
    ['-', arithmetic((a, b) => a - b)],
  ]),
  new Map([
    ['*', arithmetic((a, b) => a * b)],
    ['div', arithmetic((a, b) => a / b)],
    ['mod', arithmetic((a, b) => a % b)],
  ]),
];
