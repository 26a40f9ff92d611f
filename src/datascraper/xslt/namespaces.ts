import type { TreeNode } from '../tree/tree-node.js';

export const XSLT = 'http://www.w3.org/1999/XSL/Transform';

/** A transformation asks at each step. */
const instructions = new WeakMap<TreeNode, string | undefined>();

/** With its colon, if there is one. */
export const prefixOf = ({ nodeName }: TreeNode): string => nodeName.slice(0, nodeName.indexOf(':') + 1);

/** Of an element, or of an attribute that has a prefix. Empty for none. */
export function namespaceOf(node: TreeNode): string {
  const prefix = prefixOf(node);
  const binding = prefix === '' ? 'xmlns' : `xmlns:${prefix.slice(0, -1)}`;
  for (let each: TreeNode | null = node.ownerElement ?? node; each; each = each.parentNode) {
    const namespace = each.getAttribute(binding);
    if (namespace !== undefined) return namespace;
  }
  return '';
}

/** Where the root has a prefix, an element without one is meant as output, even if XSLT is the default namespace too. */
export const isStrayOutput = (element: TreeNode): boolean =>
  prefixOf(element) === '' && prefixOf(element.root.elements()[0]!) !== '' && namespaceOf(element) === XSLT;

/** The name without its prefix. Undefined for a literal element, and for text. */
export function instructionOf(node: TreeNode): string | undefined {
  if (!instructions.has(node)) {
    const isInstruction = node.isElement && namespaceOf(node) === XSLT && !isStrayOutput(node);
    instructions.set(node, isInstruction ? node.nodeName.slice(prefixOf(node).length) : undefined);
  }
  return instructions.get(node);
}
