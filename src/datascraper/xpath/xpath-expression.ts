import type { TreeNode } from '../tree/tree-node.js';
import { Compiler } from './compiler.js';
import type { Term } from './step.js';
import type { XPathValue } from './values.js';

export interface XPathContext {
  node: TreeNode;
  position?: number;
  size?: number;
  variables?: (name: string) => XPathValue;
}

/** A compiled expression of XPath 1.0. The constructor throws a `ValueError` for one that could only fail. */
export class XPathExpression {
  readonly variables: ReadonlySet<string>;
  /** Only an instruction of a stylesheet may. */
  readonly callsCurrent: boolean;
  readonly #term: Term;

  constructor(readonly source: string) {
    const compiler = new Compiler(source);
    this.#term = compiler.compile();
    this.variables = compiler.variables;
    this.callsCurrent = compiler.functions.has('current');
  }

  evaluate({ node, position = 1, size = 1, variables }: XPathContext): XPathValue {
    return this.#term({ node, position, size, outer: { current: node, variables } });
  }
}
