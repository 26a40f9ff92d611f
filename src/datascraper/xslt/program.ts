import { XPathExpression } from '../xpath/xpath-expression.js';
import type { TreeNode } from '../tree/tree-node.js';
import { instructionOf } from './namespaces.js';
import { templateRulesOf, type TemplateRule } from './templates.js';

/** In an attribute's value: a doubled brace, or an expression. */
export const VALUE_TEMPLATE = /\{\{|\}\}|\{((?:[^}'"]|'[^']*'|"[^"]*")*)\}/g;

/** What all transformations by one checked stylesheet share. */
export class Program {
  readonly rules: Map<string, TemplateRule[]>;
  readonly namedTemplates: Map<string | undefined, TreeNode>;
  readonly globals: Map<string | undefined, TreeNode>;
  readonly #expressions = new Map<string, XPathExpression>();

  constructor(root: TreeNode) {
    const all = (instruction: string) => root.elements().filter((each) => instructionOf(each) === instruction);
    const byName = (elements: TreeNode[]) => new Map(elements.map((each) => [each.getAttribute('name'), each]));
    const templates = all('template');
    this.rules = templateRulesOf(templates);
    this.namedTemplates = byName(templates);
    this.globals = byName([...all('param'), ...all('variable')]);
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
