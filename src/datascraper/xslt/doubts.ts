import type { TreeNode } from '../tree/tree-node.js';
import { instructionOf, isStrayOutput, namespaceOf, prefixOf, XSLT } from './namespaces.js';
import { VALUE_TEMPLATE } from './program.js';
import { priorityOf } from './templates.js';

const leftOut = (name: string): string => `${name} is left out of the result, where names have no prefix`;

/** Where an element runs here, but other processors would refuse it or give another result. */
export function* doubtsAbout(element: TreeNode): Iterable<string> {
  const { nodeName, parentNode } = element;
  const [instruction, name = ''] = [instructionOf(element), element.getAttribute('name')];
  if (element.getAttribute('disable-output-escaping') === 'yes')
    yield 'disable-output-escaping has no effect: markup in the text stays text';
  if (/^(element|attribute)$/.test(instruction ?? '') && /^[^{]*:/.test(name)) yield leftOut(name);
  if (/^(apply-templates|call-template)$/.test(instructionOf(parentNode!) ?? '') && instruction !== 'with-param')
    yield `${nodeName} in ${parentNode!.nodeName} is taken for a with-param`;
  if (isNamesake(element)) yield `another ${nodeName} is named ${name} too, and only one of them counts`;
  const priority = element.getAttribute('priority');
  if (instruction === 'template' && priority !== undefined && priorityOf(element) === undefined)
    yield `the priority "${priority}" is no number, and is passed over`;
  if (instruction !== undefined) return;
  if (isStrayOutput(element) && !isStrayOutput(parentNode!))
    yield `${nodeName} is taken for output, though its namespace is XSLT's: give it xmlns="", or a prefix if it is an instruction`;
  for (const attribute of element.attributes) {
    if (/^(xmlns(:|$)|xml:space$)/.test(attribute.name)) continue;
    if (prefixOf(attribute) !== '') {
      if (namespaceOf(attribute) !== XSLT) yield leftOut(attribute.name);
    } else if (/[{}]/.test(attribute.value.replace(VALUE_TEMPLATE, ''))) {
      yield `a brace in ${attribute.name}="${attribute.value}" has no partner, and is taken for text`;
    }
  }
}

/** A template or a global has the name of an earlier one. */
function isNamesake(element: TreeNode): boolean {
  const kindOf = (node: TreeNode) => instructionOf(node)?.replace(/^param$/, 'variable');
  const name = element.getAttribute('name');
  if (name === undefined || element.parentNode!.parentNode !== element.root) return false;
  for (let earlier = element.previousSibling; earlier; earlier = earlier.previousSibling)
    if (earlier.getAttribute('name') === name && kindOf(earlier) === kindOf(element)) return true;
  return false;
}
