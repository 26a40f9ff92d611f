import type { Options } from 'css-select';
import { ValueError } from '../../container/index.js';
import { cssSelect } from '../../libraries/index.js';
import { TreeNode } from '../tree/tree-node.js';
import { asBoolean, asNodes, asText, isNodes } from '../xpath/values.js';
import { XPathExpression } from '../xpath/xpath-expression.js';

/** Finds things from a node. */
export interface Selector {
  readonly source: string;
  nodes(from: TreeNode): readonly TreeNode[];
  /** The text of the first match, or the value of an expression. */
  text(from: TreeNode): string;
  holds(from: TreeNode): boolean;
}

/** XPath 1.0, or `css:SELECTOR` with an optional ` @attribute`. Throws a `ValueError`. */
export function compileSelector(text: string, gives: 'nodes' | 'anything'): Selector {
  const source = text.trim();
  return source.startsWith('css:') ? cssSelector(source) : xpathSelector(source, gives);
}

function xpathSelector(source: string, gives: 'nodes' | 'anything'): Selector {
  let expression: XPathExpression;
  try {
    expression = new XPathExpression(source);
  } catch (error) {
    const { message, remedy } = error as ValueError;
    throw new ValueError(
      message,
      remedy ?? (/\w[.#]\w|^[.#]\w/.test(source) ? 'Put "css:" before a CSS selector.' : undefined),
    );
  }
  const quoted = JSON.stringify(source);
  if (expression.callsCurrent) throw new ValueError(`in ${quoted}, XPath 1.0 has no function current()`);
  for (const name of expression.variables) throw new ValueError(`in ${quoted}, there is no variable $${name}`);
  let sample;
  try {
    sample = expression.evaluate({ node: TreeNode.document() });
  } catch (error) {
    throw new ValueError(`${quoted} cannot be evaluated: ${(error as Error).message}`);
  }
  if (gives === 'nodes' && !isNodes(sample)) throw new ValueError(`${quoted} gives a value, but must select nodes`);
  return {
    source,
    nodes: (node) => asNodes(expression.evaluate({ node })),
    text: (node) => asText(expression.evaluate({ node })),
    holds: (node) => asBoolean(expression.evaluate({ node })),
  };
}

const adapter: Options<TreeNode, TreeNode>['adapter'] = {
  isTag: (node): node is TreeNode => node.isElement,
  getAttributeValue: (element, name) => element.getAttribute(name),
  hasAttrib: (element, name) => element.getAttributeNode(name) !== undefined,
  getChildren: (node) => node.childNodes,
  getName: (element) => element.nodeName.toLowerCase(),
  getParent: (node) => node.parentNode,
  getSiblings: (node) => node.parentNode?.childNodes ?? [node],
  getText: (node) => node.text,
  removeSubsets: (nodes) => nodes,
};

function cssSelector(source: string): Selector {
  const attribute = /(?:^css:|\s)@([^\s"'\])]+)$/.exec(source);
  const query = source.slice('css:'.length, attribute?.index).trim();
  try {
    if (query === '' && !attribute) throw new Error('it is empty');
    if (query !== '') cssSelect().compile(query, { adapter });
  } catch (error) {
    throw new ValueError(`${JSON.stringify(source)} is not a valid CSS selector: ${(error as Error).message}`);
  }
  const nodes = (from: TreeNode): TreeNode[] => {
    const elements = query === '' ? [from] : cssSelect().selectAll(query, from, { adapter });
    return attribute ? elements.flatMap((element) => element.getAttributeNode(attribute[1]!) ?? []) : elements;
  };
  return { source, nodes, text: (from) => nodes(from)[0]?.text ?? '', holds: (from) => nodes(from).length > 0 };
}
