// All dealings with the XSLT library. Where it strays from XSLT 1.0, the stylesheet spells the rule out, or a method is replaced.
import type { ExprContext, XDocument, XNode } from 'xslt-processor';
import { xsltProcessor } from '../../libraries/index.js';
import { NodeType, TreeNode } from '../tree/tree-node.js';
import { fieldNameFault } from './names.js';
import { StylesheetXPath } from './stylesheet-xpath.js';
import type { XPathExpression } from './xpath-expression.js';

export const XSLT = 'http://www.w3.org/1999/XSL/Transform';
/** In an attribute's value: a doubled brace, or an expression. */
export const VALUE_TEMPLATE = /\{\{|\}\}|\{((?:[^}'"]|'[^']*'|"[^"]*")*)\}/g;

/** Runs a stylesheet that has been checked. */
export class Transformer {
  readonly #expressions = new Map<string, XPathExpression>();
  readonly #document: XDocument;

  /** `prefix` is that of the instructions, with its colon. */
  constructor(root: TreeNode, prefix: string) {
    const spelledOut = TreeNode.document();
    const modes = new Set<string | undefined>([undefined]);
    const copy = spellOut(spelledOut, root, prefix, modes);
    for (const mode of modes) addBuiltInTemplates(copy, prefix, mode);
    copyInto((this.#document = new (xsltProcessor().XDocument)()), copy, prefix);
  }

  async transform(page: TreeNode): Promise<TreeNode> {
    const { Xslt, XDocument } = xsltProcessor();
    const input = new XDocument();
    const twins = new Map<TreeNode, XNode>([[page, input]]);
    for (const node of page.childNodes) copyInto(input, node, undefined, twins);
    const xslt = new Xslt();
    xslt.warningsCallback = () => {};
    new StylesheetXPath(this.#expressions, twins).installIn(xslt, input);
    Object.assign(xslt, {
      // It would drop white space from the page too. The stylesheet's own is gone already.
      xsltPassText: () => true,
      xsltAttributeValue: (value: string, context: ExprContext) =>
        value.replace(VALUE_TEMPLATE, (braces, source?: string) =>
          source === undefined ? braces[0]! : xslt.xPath.xPathEval(source, context).stringValue(),
        ),
    });
    const output = TreeNode.document();
    for (const node of (await xslt.xsltProcessToDocument(input, this.#document)).childNodes) copyBack(output, node);
    return output;
  }
}

/** A copy without the white space between instructions, in which `apply-templates` names its nodes. */
function spellOut(
  parent: TreeNode,
  element: TreeNode,
  prefix: string,
  modes: Set<string | undefined>,
  keepsSpace = false,
): TreeNode {
  const attributes = element.attributes.map(({ name, value }) => [name, value] as const);
  if (element.nodeName === `${prefix}apply-templates`) {
    modes.add(element.getAttribute('mode'));
    if (element.getAttribute('select') === undefined) attributes.push(['select', 'node()']);
  }
  const copy = parent.addElement(element.nodeName, attributes);
  keepsSpace = (element.getAttribute('xml:space') ?? (keepsSpace ? 'preserve' : '')) === 'preserve';
  for (const child of element.childNodes) {
    if (child.isElement) spellOut(copy, child, prefix, modes, keepsSpace);
    else if (keepsSpace || element.nodeName === `${prefix}text` || /[^ \t\r\n]/.test(child.nodeValue))
      copy.addText(child.nodeValue);
  }
  return copy;
}

/** The library's own lose positions and attributes. */
function addBuiltInTemplates(root: TreeNode, prefix: string, mode: string | undefined): void {
  const inMode = mode === undefined ? [] : [['mode', mode] as const];
  const template = (match: string) =>
    root.addElement(`${prefix}template`, [['match', match], ['priority', '-1000000'], ...inMode]);
  template('*').addElement(`${prefix}apply-templates`, [['select', 'node()'], ...inMode]);
  template('@*').addElement(`${prefix}value-of`, [['select', '.']]);
}

/** In the library's tree, attributes are children. `xsltPrefix` is given for a stylesheet. */
function copyInto(parent: XNode, node: TreeNode, xsltPrefix?: string, twins?: Map<TreeNode, XNode>): void {
  const namespace = xsltPrefix !== undefined && node.nodeName.startsWith(xsltPrefix) ? XSLT : undefined;
  const owner = parent.nodeType === NodeType.Document ? parent : (parent.ownerDocument as XNode);
  const twin = xsltProcessor().XNode.create(
    node.nodeType,
    node.nodeName,
    node.isElement ? null : node.nodeValue,
    owner,
    namespace,
  );
  twin.siblingPosition = parent.childNodes.length;
  parent.appendChild(twin);
  twins?.set(node, twin);
  for (const inner of [...node.attributes, ...node.childNodes]) copyInto(twin, inner, xsltPrefix, twins);
}

/** Names can come from the page, by `copy-of`. One that XML forbids is left out, though its content stays. */
function copyBack(parent: TreeNode, node: XNode): void {
  const isAllowed = ({ nodeName }: XNode) => fieldNameFault(nodeName) === undefined && nodeName !== 'xmlns';
  if (node.nodeType === NodeType.Text) return parent.addText(String(node.nodeValue ?? ''));
  if (node.nodeType === NodeType.Attribute || node.nodeType === NodeType.Comment) return;
  const attributes = node.childNodes
    .filter((child) => child.nodeType === NodeType.Attribute && isAllowed(child))
    .map((child) => [child.nodeName, String(child.nodeValue)] as const);
  const element = isAllowed(node) ? parent.addElement(node.nodeName, attributes) : parent;
  for (const child of node.childNodes) copyBack(element, child);
}
