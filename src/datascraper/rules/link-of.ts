import type { TreeNode } from '../tree/tree-node.js';

const hasHref = (node: TreeNode): boolean => node.getAttribute('href') !== undefined;

/** The link that a selected node stands for: its own, one inside it, one around it, or else its text. */
export function linkOf(node: TreeNode, isFromPage = true): string | undefined {
  let anchor = hasHref(node) ? node : node.find(hasHref);
  for (let outer = node.parentNode; outer && !anchor; outer = outer.parentNode) if (hasHref(outer)) anchor = outer;
  const link = (anchor?.getAttribute('href') ?? (node.isElement && isFromPage ? '' : node.text)).trim();
  return link === '' || link.startsWith('#') ? undefined : link;
}
