import type { CharSet } from './char-set.js';

export type Anchor =
  | 'textStart'
  | 'textEnd'
  | 'lastLineEnd'
  | 'lastUnixLineEnd'
  | 'lineStart'
  | 'unixLineStart'
  | 'lineEnd'
  | 'unixLineEnd'
  | 'wordBoundary'
  | 'unicodeWordBoundary'
  | 'previousMatchEnd';

export type CaseFolding = 'none' | 'ascii' | 'unicode';

/** A parsed pattern. Flags are gone: each has been worked into the nodes that it governs. */
export type Node =
  | { kind: 'set'; set: CharSet }
  | { kind: 'anchor'; anchor: Anchor }
  | { kind: 'sequence'; items: Node[] }
  | { kind: 'choice'; items: Node[] }
  | { kind: 'capture'; group: number; body: Node }
  | { kind: 'atomic'; body: Node }
  | { kind: 'look'; behind: boolean; negated: boolean; body: Node }
  | { kind: 'repeat'; min: number; max: number; lazy: boolean; body: Node }
  | { kind: 'reference'; group: number; folding: CaseFolding };

export type Repeat = Extract<Node, { kind: 'repeat' }>;

export interface SyntaxTree {
  readonly root: Node;
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
}

export function childrenOf(node: Node): Node[] {
  return 'items' in node ? node.items : 'body' in node ? [node.body] : [];
}

export function isFork(node: Node): boolean {
  return node.kind === 'choice' || (node.kind === 'repeat' && node.max > node.min);
}

export function contains(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

/** The fewest and the most characters that a node can match. */
export function lengthRange(node: Node): [number, number] {
  switch (node.kind) {
    case 'set':
      return [1, 1];
    case 'anchor':
    case 'look':
      return [0, 0];
    case 'reference':
      return [0, Infinity];
    case 'sequence':
      return node.items.map(lengthRange).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    case 'choice':
      return node.items.map(lengthRange).reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
    case 'repeat': {
      const [least, most] = lengthRange(node.body);
      return [least * node.min, most && node.max && most * node.max];
    }
    default:
      return lengthRange(node.body);
  }
}
