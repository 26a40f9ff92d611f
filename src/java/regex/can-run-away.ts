import { childrenOf, contains, isFork, type Node } from './syntax-tree.js';

/** A repeat with no more rounds than this multiplies the work too little to matter. */
const FEW_ROUNDS = 8;
/** With fewer loops than this, even the longest URI is matched within seconds. */
const MANY_LOOPS = 4;

const isLoop = (node: Node): boolean => node.kind === 'repeat' && node.max > FEW_ROUNDS;
const countLoops = (node: Node): number =>
  childrenOf(node).reduce((count, child) => count + countLoops(child), Number(isLoop(node)));

/** Whether the pattern has a shape that can backtrack for hours. Most that have one are harmless. */
export function canRunAway(root: Node): boolean {
  return (
    countLoops(root) >= MANY_LOOPS ||
    contains(root, (node) => isLoop(node) && childrenOf(node).some((body) => contains(body, isFork)))
  );
}
