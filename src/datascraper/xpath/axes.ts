import { NodeType, type TreeNode } from '../tree/tree-node.js';

/** It gives true to end the walk. */
type Visit = (node: TreeNode) => boolean;

export interface Axis {
  /** The nearest node comes first, so `following::x[1]` need not see the rest of the page. */
  walk(from: TreeNode, visit: Visit): unknown;
  isReverse?: boolean;
}

const parentOf = (node: TreeNode): TreeNode | null => node.ownerElement ?? node.parentNode;

function along(first: TreeNode | null, next: (node: TreeNode) => TreeNode | null, visit: Visit): void {
  for (let node = first; node && !visit(node);) node = next(node);
}

/** The first node after all that lies below `node`, without leaving `top`. */
function after(node: TreeNode, top?: TreeNode): TreeNode | null {
  for (let each: TreeNode | null = node; each && each !== top; each = each.parentNode)
    if (each.nextSibling) return each.nextSibling;
  return null;
}

const nextWithin = (top?: TreeNode) => (node: TreeNode) => node.firstChild ?? after(node, top);

function walkPreceding(from: TreeNode, visit: Visit): void {
  let node = from.ownerElement ?? from;
  for (let ancestor = node.parentNode; node.parentNode;) {
    if (node.previousSibling) for (node = node.previousSibling; node.lastChild;) node = node.lastChild;
    else node = node.parentNode;
    if (node === ancestor) ancestor = node.parentNode;
    else if (visit(node)) return;
  }
}

function walkFollowing(from: TreeNode, visit: Visit): void {
  const next = nextWithin();
  along(from.nodeType === NodeType.Attribute ? next(from.ownerElement!) : after(from), next, visit);
}

export const AXES: ReadonlyMap<string, Axis> = new Map(
  Object.entries<Axis>({
    self: { walk: (from, visit) => visit(from) },
    child: { walk: (from, visit) => from.childNodes.some(visit) },
    attribute: { walk: (from, visit) => from.attributes.some(visit) },
    // Pages have no namespaces.
    namespace: { walk: () => undefined },
    parent: { walk: (from, visit) => along(parentOf(from), () => null, visit) },
    descendant: { walk: (from, visit) => along(from.firstChild, nextWithin(from), visit) },
    'descendant-or-self': { walk: (from, visit) => along(from, nextWithin(from), visit) },
    following: { walk: walkFollowing },
    'following-sibling': { walk: (from, visit) => along(from.nextSibling, (node) => node.nextSibling, visit) },
    ancestor: { isReverse: true, walk: (from, visit) => along(parentOf(from), parentOf, visit) },
    'ancestor-or-self': { isReverse: true, walk: (from, visit) => along(from, parentOf, visit) },
    preceding: { isReverse: true, walk: walkPreceding },
    'preceding-sibling': {
      isReverse: true,
      walk: (from, visit) => along(from.previousSibling, (node) => node.previousSibling, visit),
    },
  }),
);
