// Names can come from the page. One that XML forbids is left out, though an element's content stays.
import { fieldNameFault } from '../rules/names.js';
import { NodeType, type TreeNode } from '../tree/tree-node.js';

const isAllowed = (name: string): boolean => fieldNameFault(name) === undefined && name !== 'xmlns';

/** Returns where its content goes. */
export const addElement = (out: TreeNode, name: string): TreeNode => (isAllowed(name) ? out.addElement(name) : out);

export function addAttribute(out: TreeNode, name: string, value: string): void {
  if (out.isElement && isAllowed(name)) out.setAttribute(name, value);
}

/** The node alone, without comments. Returns where its content goes. */
export function copyShallow(out: TreeNode, node: TreeNode): TreeNode {
  if (node.isElement) return addElement(out, node.nodeName);
  if (node.nodeType === NodeType.Attribute) addAttribute(out, node.nodeName, node.nodeValue);
  else if (node.nodeType === NodeType.Text) out.addText(node.nodeValue);
  return out;
}

export function copyDeep(out: TreeNode, node: TreeNode): void {
  const copy = copyShallow(out, node);
  if (copy !== out) for (const attribute of node.attributes) copyShallow(copy, attribute);
  for (const child of node.childNodes) copyDeep(copy, child);
}
