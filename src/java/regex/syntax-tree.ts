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

const MOST_LEADING_SETS = 16;

export function childrenOf(node: Node): Node[] {
  return 'items' in node ? node.items : 'body' in node ? [node.body] : [];
}

export function isFork(node: Node): boolean {
  return node.kind === 'choice' || (node.kind === 'repeat' && node.max > node.min);
}

/** `.|\s` as one set, in which an engine has no second way to try. */
export function withSetsJoined(node: Node): Node {
  if (node.kind !== 'choice') return node;
  const sets = node.items.flatMap((item) => (item.kind === 'set' ? [item.set] : []));
  return sets.length < node.items.length ? node : { kind: 'set', set: sets.reduce((a, b) => a.union(b)) };
}

/** The characters that every match starts with. */
export function leadingSets(node: Node): Node[] {
  const sets: Node[] = [];
  const isWhollyRead = (part: Node): boolean => {
    if (part.kind === 'set') return sets.push(part) < MOST_LEADING_SETS;
    if (part.kind === 'sequence' || part.kind === 'capture') return childrenOf(part).every(isWhollyRead);
    if (part.kind === 'repeat' && part.min > 0) isWhollyRead(part.body);
    // A group in a look-around stays set after a start that fails.
    return part.kind === 'anchor' || (part.kind === 'look' && !contains(part, ({ kind }) => kind === 'capture'));
  };
  isWhollyRead(node);
  return sets;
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
