import { childrenOf, contains, lengthRange, type Node } from './syntax-tree.js';

/**
 * How far a native RegExp agrees with Java on this pattern: in everything, only on whether there is a match, or not
 * even on that. The engines differ on rounds of a loop that match nothing, on groups that a later round leaves out,
 * on references to groups that did not match, and in the direction of a look-behind.
 */
export function nativeFidelity(root: Node): 'exact' | 'verdict' | 'none' {
  const extentsDiffer = contains(root, loopsOnNothing);
  const groupsDiffer = contains(root, keepsStaleGroups);
  if (
    contains(root, hasNoNativeForm) ||
    !referencesAreSet(root, new Set()) ||
    (extentsDiffer && contains(root, ({ kind }) => kind === 'reference' || kind === 'atomic'))
  ) {
    return 'none';
  }
  return extentsDiffer || groupsDiffer ? 'verdict' : 'exact';
}

const isCapture = (node: Node) => node.kind === 'capture';

function hasNoNativeForm(node: Node): boolean {
  if (node.kind === 'anchor') return node.anchor === 'previousMatchEnd';
  if (node.kind === 'reference') return node.folding !== 'none';
  // Java ends a loop at its first empty round, even below the minimum count.
  if (node.kind === 'repeat') return node.min > 1 && loopsOnNothing(node) && node.body.kind !== 'reference';
  return node.kind === 'look' && node.behind && contains(node, (inner) => inner.kind === 'atomic');
}

function loopsOnNothing(node: Node): boolean {
  return node.kind === 'repeat' && node.max > 1 && node.body.kind !== 'reference' && lengthRange(node.body)[0] === 0;
}

function keepsStaleGroups(node: Node): boolean {
  if (node.kind === 'look' || node.kind === 'atomic') return contains(node, isCapture);
  if (node.kind !== 'repeat' || node.max <= 1) return false;
  const isOptional = (inner: Node) => inner.kind === 'choice' || (inner.kind === 'repeat' && inner.min === 0);
  return contains(node.body, (inner) => isOptional(inner) && contains(inner, isCapture));
}

/** Whether every reference comes after its group is sure to have matched. Adds the groups that this node sets. */
function referencesAreSet(node: Node, set: Set<number>): boolean {
  if (node.kind === 'reference') return set.has(node.group);
  const mayNotSet = node.kind === 'choice' || node.kind === 'look' || (node.kind === 'repeat' && node.min === 0);
  const sound = childrenOf(node).every((child) => referencesAreSet(child, mayNotSet ? new Set(set) : set));
  if (node.kind === 'capture') set.add(node.group);
  return sound;
}
