import { ValueError } from '../../container/index.js';
import { onFirstUse } from '../../libraries/index.js';
import type { TreeNode } from '../tree/tree-node.js';
import { spellNumber, TEXT_FUNCTIONS } from './xpath-texts.js';

// The library's own types leave out its compiled expressions, and would bring in the browser's DOM.
export interface XPathValue {
  stringValue(): string;
  booleanValue(): boolean;
  numberValue(): number;
  /** Only a set of nodes has it. */
  toArray?(): TreeNode[];
}

export interface XPathContext {
  node: TreeNode;
  position?: number;
  size?: number;
  variables?: (name: string) => unknown;
  functions?: Record<string, (...values: never[]) => unknown>;
}

interface NodeSet {
  nodes: TreeNode[];
  size: number;
  tree: unknown;
  add(node: TreeNode): void;
}

interface Library {
  parse(text: string): { expression: object; evaluate(context: XPathContext): XPathValue };
  XNodeSet: { prototype: NodeSet };
  XNumber: { prototype: { num: number; toString(): string } };
}

const library = onFirstUse<Library>('xpath', ({ XNodeSet, XNumber }) => {
  XNumber.prototype.toString = function () {
    return spellNumber(this.num);
  };
  // The library searches the whole set for each node that it adds, which takes minutes for a long table.
  const members = new WeakMap<TreeNode[], Set<TreeNode>>();
  XNodeSet.prototype.add = function (this: NodeSet, node) {
    let known = members.get(this.nodes);
    if (known === undefined && this.nodes.length > 32) members.set(this.nodes, (known = new Set(this.nodes)));
    if (known ? known.has(node) : this.nodes.includes(node)) return;
    known?.add(node);
    this.size = this.nodes.push(node);
    this.tree = null;
  };
});

/** The functions of XPath 1.0, by the fewest and most arguments that they take. */
const ARITIES: [least: number, most: number, names: string][] = [
  [0, 0, 'last position true false'],
  [0, 1, 'local-name namespace-uri name string string-length normalize-space number'],
  [1, 1, 'count id boolean not lang sum floor ceiling round'],
  [2, 2, 'starts-with contains substring-before substring-after'],
  [2, 3, 'substring'],
  [3, 3, 'translate'],
  [2, Infinity, 'concat'],
];

/** A compiled expression of XPath 1.0. The constructor throws a `ValueError` for one that could only fail. */
export class XPathExpression {
  readonly #compiled: ReturnType<Library['parse']>;
  /** The functions that it calls beyond XPath's own. */
  readonly otherFunctions = new Set<string>();
  readonly variables = new Set<string>();

  constructor(readonly source: string) {
    try {
      this.#compiled = library().parse(source);
    } catch {
      throw new ValueError(`${JSON.stringify(source)} is not valid XPath 1.0`);
    }
    this.#inspect(this.#compiled.expression);
  }

  evaluate(context: XPathContext): XPathValue {
    return this.#compiled.evaluate({ ...context, functions: { ...TEXT_FUNCTIONS, ...context.functions } });
  }

  #inspect(part: object): void {
    const { functionName, arguments: given, variable, prefix } = part as Record<string, unknown>;
    const fail = (fault: string, remedy?: string): never => {
      throw new ValueError(`in ${JSON.stringify(this.source)}, ${fault}`, remedy);
    };
    if (typeof variable === 'string') this.variables.add(variable);
    if (typeof prefix === 'string')
      fail(`the prefix "${prefix}:" means nothing`, `Pages have no namespaces. Write *[name()='${prefix}:NAME'].`);
    if (typeof functionName === 'string') {
      const arity = ARITIES.find(([, , names]) => names.split(' ').includes(functionName));
      const count = (given as unknown[]).length;
      if (arity === undefined) this.otherFunctions.add(functionName);
      else if (count < arity[0] || count > arity[1]) fail(`${functionName}() has the wrong number of arguments`);
    }
    for (const inner of Object.values(part) as unknown[]) if (typeof inner === 'object' && inner) this.#inspect(inner);
  }
}
