import type { Node } from './syntax-tree.js';

/** Trying this many takes milliseconds. */
const FEW_WAYS = 1e6;
const LONGEST_CONSIDERED = 4096;

/** The length up to which no text can make a match from its start take long, or -1. */
export function longestQuickText(root: Node): number {
  let quick = -1;
  for (let step = LONGEST_CONSIDERED; step >= 1; step /= 2) {
    if (waysToMatch(root, quick + step) <= FEW_WAYS) quick += step;
  }
  return quick;
}

/** An upper bound on the paths that backtracking tries. */
function waysToMatch(node: Node, length: number): number {
  switch (node.kind) {
    case 'set':
    case 'anchor':
      return 1;
    case 'reference':
      return length + 1;
    case 'sequence':
      return node.items.reduce((ways, item) => ways * waysToMatch(item, length), 1);
    case 'choice':
      return node.items.reduce((ways, item) => ways + waysToMatch(item, length), 0);
    case 'repeat': {
      const rounds = Math.min(node.max, node.min + length);
      return (rounds + 1) * waysToMatch(node.body, length) ** rounds;
    }
    case 'look':
      return waysToMatch(node.body, length) * (node.behind ? length + 1 : 1);
    default:
      return waysToMatch(node.body, length);
  }
}
