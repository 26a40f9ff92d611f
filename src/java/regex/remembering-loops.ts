import { childrenOf, contains, isFork, type Node, type Repeat } from './syntax-tree.js';

/** Whether each round of a repeat can match in one way only, by the kind of its body. */
export const hasPlainRounds = ({ body }: Repeat): boolean => ['set', 'atomic', 'reference', 'look'].includes(body.kind);

/**
 * The loops that, as in Java, never retry a round at an offset where one failed. That is sound where the outcome
 * depends on the offset alone: not on a count of rounds, on a group's text, or on where a look-behind must end.
 */
export function rememberingLoops(root: Node): Repeat[] {
  return contains(root, ({ kind }) => kind === 'reference') ? [] : outermostLoops(root);
}

function outermostLoops(node: Node): Repeat[] {
  if (node.kind === 'look' && node.behind) return [];
  if (node.kind !== 'repeat') return childrenOf(node).flatMap(outermostLoops);
  return node.max === Infinity && !node.lazy && !hasPlainRounds(node) && contains(node.body, isFork) ? [node] : [];
}
