import type { ExprContext, XNode, Xslt } from 'xslt-processor';
import { xsltProcessor } from '../../libraries/index.js';
import { NodeType, type TreeNode } from '../tree/tree-node.js';
import { XPathExpression, type XPathValue } from './xpath-expression.js';

type Value = ReturnType<Xslt['xPath']['xPathEval']>;

/** What a stylesheet may call beyond XPath's own functions. */
export const XSLT_FUNCTIONS: ReadonlySet<string> = new Set(['current']);

/**
 * Evaluates one transformation's expressions with the XPath library, in place of the XSLT library's own evaluator.
 * An expression then means the same in every kind of rule, and a match pattern is evaluated once for a page instead of
 * once for each node.
 */
export class StylesheetXPath {
  readonly #originals = new Map<XNode, TreeNode>();
  readonly #fromRoot = new Map<string, Value>();

  constructor(
    private readonly expressions: Map<string, XPathExpression>,
    private readonly twins: ReadonlyMap<TreeNode, XNode>,
  ) {
    for (const [node, twin] of twins) this.#originals.set(twin, node);
  }

  installIn(xslt: Xslt, input: XNode): void {
    // A variable keeps a value only if that is of one of the library's classes, which it does not export.
    const own = Object.getPrototypeOf(xslt.xPath.xPathEval("''", new (xsltProcessor().ExprContext)([input]))) as object;
    xslt.xPath.xPathEval = (source, context) =>
      Object.assign(Object.create(own) as Value, this.#evaluate(source, context));
  }

  #evaluate(source: string, context: ExprContext): Value {
    let expression = this.expressions.get(source);
    if (expression === undefined) this.expressions.set(source, (expression = new XPathExpression(source)));
    const node = this.#originals.get(context.nodeList[context.position]!)!;
    const isConstant = node.nodeType === NodeType.Document && expression.variables.size === 0;
    const known = isConstant ? this.#fromRoot.get(source) : undefined;
    if (known) return known;
    const value = this.#wrap(
      expression.evaluate({
        node,
        ...(/position|last/.test(source) && placeOf(context)),
        variables: (name) => this.#unwrap(context.getVariable(name)),
        functions: { current: () => [node] },
      }),
    );
    if (isConstant) this.#fromRoot.set(source, value);
    return value;
  }

  #wrap(value: XPathValue): Value {
    const nodes = value.toArray?.().map((node) => this.twins.get(node)!);
    const plain =
      (value as { str?: string; b?: boolean }).str !== undefined ? 'string' : 'b' in value ? 'boolean' : 'number';
    return {
      type: nodes ? 'node-set' : plain,
      stringValue: () => value.stringValue(),
      booleanValue: () => value.booleanValue(),
      numberValue: () => value.numberValue(),
      nodeSetValue: () => {
        if (nodes) return nodes.slice();
        throw new Error(`nodes are needed, but the value is "${value.stringValue()}"`);
      },
    };
  }

  #unwrap(value: Value | null | undefined): unknown {
    if (value === undefined || value === null) return undefined;
    if (value.type === 'number') return value.numberValue();
    if (value.type === 'boolean') return value.booleanValue();
    if (value.type !== 'node-set') return value.stringValue();
    const nodes = value.nodeSetValue().map((twin) => this.#originals.get(twin));
    // A variable with content holds output, of which XSLT 1.0 gives expressions only the text.
    return nodes.includes(undefined) ? value.stringValue() : nodes;
  }
}

/** The library hands a template its node alone. The list that was selected is in the context before. */
function placeOf(context: ExprContext): { position: number; size: number } {
  const { nodeList, position } = context;
  let outer: ExprContext | null | undefined = context;
  while (outer?.nodeList === nodeList) outer = outer.parent;
  const index = nodeList.length === 1 ? (outer?.nodeList.indexOf(nodeList[0]!) ?? -1) : -1;
  return index < 0
    ? { position: position + 1, size: nodeList.length }
    : { position: index + 1, size: outer!.nodeList.length };
}
