import { ValueError } from '../../container/index.js';
import type { TreeNode } from '../tree/tree-node.js';
import { instructionOf, namespaceOf, prefixOf, XSLT } from './namespaces.js';

const ROOTS = ['stylesheet', 'transform'];
const TOP_LEVEL = ['template', 'output', 'variable', 'param'];

/** The instructions that have an effect only in certain others. */
const PARENTS = new Map([
  ['template', ROOTS],
  ['when', ['choose']],
  ['otherwise', ['choose']],
  ['with-param', ['apply-templates', 'call-template']],
]);

/** The instructions that run only certain others. */
const CHILDREN = new Map([
  ...ROOTS.map((root) => [root, TOP_LEVEL] as const),
  ['choose', ['when', 'otherwise']],
  ['text', []],
]);

/** Beside the templates, an element of another namespace is a note or data, with all that it holds. */
export function isData(element: TreeNode, root: TreeNode): boolean {
  return element.parentNode === root && !['', XSLT].includes(namespaceOf(element));
}

/** Throws a `ValueError` for an element that XSLT 1.0 forbids where it stands, since output would be lost there. */
export function checkPlacement(element: TreeNode): void {
  const parent = element.parentNode;
  if (!parent?.isElement) return;
  const [own = '', outer = ''] = [element, parent].map(instructionOf);
  const misplaced = `${element.nodeName} cannot stand in ${parent.nodeName}`;
  const prefix = prefixOf(own === '' ? parent : element);
  const listed = (names: readonly string[]): string => names.map((name) => prefix + name).join(', ');
  const [parents, children] = [PARENTS.get(own), CHILDREN.get(outer)];
  if (parents && !parents.includes(outer)) throw new ValueError(misplaced, `It belongs in: ${listed(parents)}.`);
  if (children && !children.includes(own))
    throw new ValueError(misplaced, `Allowed here: ${listed(children) || 'plain text'}.`);
  if (own === 'otherwise' && parent.elements().at(-1) !== element)
    throw new ValueError(`${element.nodeName} must come last in ${parent.nodeName}`);
}
