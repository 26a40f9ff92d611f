import { ValueError } from '../../container/index.js';
import type { TreeNode } from '../tree/tree-node.js';
import { isNodes, type XPathValue } from '../xpath/values.js';
import { XPathExpression } from '../xpath/xpath-expression.js';

/** One alternative of a template's pattern. */
export interface TemplateRule {
  template: TreeNode;
  priority: number;
  /** From the root, it gives every node that the pattern matches. */
  matching: XPathExpression;
}

const NODE_TEST = /^(@|child::|attribute::)?\s*(\*|(node|text|comment|processing-instruction)\s*\(\s*\))$/;
const NAME_TEST = /^(@|child::|attribute::)?\s*[^\s/[(:@]+$/;
const STARTS_AT_ROOT = /^(\/|\(|id\s*\()/;

/** By mode, the strongest first. Of equal ones the last wins, as XSLT 1.0 allows. */
export function templateRulesOf(templates: readonly TreeNode[]): Map<string, TemplateRule[]> {
  const byMode = new Map<string, TemplateRule[]>();
  for (const template of templates) {
    const mode = template.getAttribute('mode') ?? '';
    byMode.set(mode, [...rulesOf(template), ...(byMode.get(mode) ?? [])]);
  }
  for (const rules of byMode.values()) rules.sort((a, b) => b.priority - a.priority);
  return byMode;
}

/** Throws a `ValueError` for a pattern that is none. */
export function rulesOf(template: TreeNode): TemplateRule[] {
  const [match, priority] = [template.getAttribute('match'), priorityOf(template)];
  return (match === undefined ? [] : alternativesOf(match)).map((pattern) => ({
    template,
    priority: priority ?? (NODE_TEST.test(pattern) ? -0.5 : NAME_TEST.test(pattern) ? 0 : 0.5),
    matching: expressionOf(pattern),
  }));
}

/** Undefined unless the template has one that is a number. */
export function priorityOf(template: TreeNode): number | undefined {
  const priority = Number(template.getAttribute('priority'));
  return Number.isNaN(priority) ? undefined : priority;
}

function expressionOf(pattern: string): XPathExpression {
  const expression = new XPathExpression(STARTS_AT_ROOT.test(pattern) ? pattern : `//${pattern}`);
  if (expression.callsCurrent) throw new ValueError(`XSLT 1.0 allows no current() in the pattern "${pattern}"`);
  return expression;
}

function alternativesOf(pattern: string): string[] {
  const alternatives = [''];
  let depth = 0;
  for (const token of pattern.match(/'[^']*'|"[^"]*"|[^]/g) ?? []) {
    if (token === '[' || token === '(') depth++;
    else if (token === ']' || token === ')') depth--;
    alternatives.push(token === '|' && depth === 0 ? '' : alternatives.pop()! + token);
  }
  return alternatives.map((each) => each.trim());
}

/** Finds the templates for nodes. A pattern is evaluated once for the page or a variable's tree, not once for each node. */
export class TemplateFinder {
  readonly #matchedByRoot = new WeakMap<TreeNode, Map<TemplateRule, Set<TreeNode>>>();

  constructor(
    private readonly byMode: ReadonlyMap<string, TemplateRule[]>,
    private readonly evaluate: (expression: XPathExpression, root: TreeNode) => XPathValue,
  ) {}

  find(node: TreeNode, mode: string): TreeNode | undefined {
    return this.byMode.get(mode)?.find((rule) => this.#nodesOf(rule, node.root).has(node))?.template;
  }

  #nodesOf(rule: TemplateRule, root: TreeNode): Set<TreeNode> {
    const matched = this.#matchedByRoot.get(root) ?? new Map<TemplateRule, Set<TreeNode>>();
    if (!matched.has(rule)) {
      const value = this.evaluate(rule.matching, root);
      matched.set(rule, new Set(isNodes(value) ? value : []));
      this.#matchedByRoot.set(root, matched);
    }
    return matched.get(rule)!;
  }
}
