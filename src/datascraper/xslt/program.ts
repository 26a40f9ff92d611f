import { XPathExpression } from '../xpath/xpath-expression.js';
import type { TreeNode } from '../tree/tree-node.js';
import { templateRulesOf, type TemplateRule } from './templates.js';

export const XSLT = 'http://www.w3.org/1999/XSL/Transform';
/** In an attribute's value: a doubled brace, or an expression. */
export const VALUE_TEMPLATE = /\{\{|\}\}|\{((?:[^}'"]|'[^']*'|"[^"]*")*)\}/g;

/** `prefix` is that of the instructions, with its colon. Undefined for a literal element. */
export const instructionOf = ({ nodeName }: TreeNode, prefix: string): string | undefined =>
  nodeName.startsWith(prefix) ? nodeName.slice(prefix.length) : undefined;

/** What all transformations by one checked stylesheet share. */
export class Program {
  readonly rules: Map<string, TemplateRule[]>;
  readonly namedTemplates: Map<string | undefined, TreeNode>;
  readonly globals: Map<string | undefined, TreeNode>;
  readonly #expressions = new Map<string, XPathExpression>();

  constructor(
    root: TreeNode,
    readonly prefix: string,
  ) {
    const byName = (elements: TreeNode[]) => new Map(elements.map((each) => [each.getAttribute('name'), each]));
    const templates = root.elements(`${prefix}template`);
    this.rules = templateRulesOf(templates);
    this.namedTemplates = byName(templates);
    this.globals = byName([...root.elements(`${prefix}param`), ...root.elements(`${prefix}variable`)]);
  }

  expression(source: string): XPathExpression {
    let expression = this.#expressions.get(source);
    if (expression === undefined) this.#expressions.set(source, (expression = new XPathExpression(source)));
    return expression;
  }

  /** White space between instructions is only layout. */
  isOutput(text: TreeNode): boolean {
    if (/[^ \t\r\n]/.test(text.nodeValue)) return true;
    for (let parent = text.parentNode; parent; parent = parent.parentNode) {
      const space = parent.getAttribute('xml:space');
      if (space !== undefined) return space === 'preserve';
    }
    return false;
  }
}
