import type { TreeNode } from '../tree/tree-node.js';
import type { Axis } from './axes.js';
import { asBoolean, inDocumentOrder, type Focus, type XPathValue } from './values.js';

export type Term = (focus: Focus) => XPathValue;

export interface Predicate {
  term: Term;
  /** It calls `last()`, so it must wait for all nodes. */
  needsSize: boolean;
  /** It is just this number, so no later node can pass. */
  position: number | undefined;
}

/** One step of a path. */
export class Step {
  readonly #early: Predicate[];
  readonly #late: Predicate[];

  constructor(
    private readonly axis: Axis,
    private readonly test: (node: TreeNode) => boolean,
    predicates: Predicate[] = [],
  ) {
    const firstLate = predicates.findIndex((each) => each.needsSize);
    this.#early = firstLate < 0 ? predicates : predicates.slice(0, firstLate);
    this.#late = predicates.slice(this.#early.length);
  }

  from(nodes: readonly TreeNode[], { outer }: Focus): readonly TreeNode[] {
    if (nodes.length === 1) {
      const found = this.#alongAxis(nodes[0]!, outer);
      return this.axis.isReverse ? found.toReversed() : found;
    }
    const found = new Set<TreeNode>();
    for (const node of nodes) for (const each of this.#alongAxis(node, outer)) found.add(each);
    return inDocumentOrder(found);
  }

  #alongAxis(from: TreeNode, outer: Focus['outer']): readonly TreeNode[] {
    const found: TreeNode[] = [];
    const counts = this.#early.map(() => 0);
    let isDone = false;
    this.axis.walk(from, (node) => {
      const passes =
        this.test(node) &&
        this.#early.every((predicate, at) => {
          const position = ++counts[at]!;
          isDone ||= position === predicate.position;
          return holds(predicate, { node, position, size: NaN, outer });
        });
      if (passes) found.push(node);
      return isDone;
    });
    return filtered(found, this.#late, outer);
  }
}

export function filtered(
  nodes: readonly TreeNode[],
  predicates: readonly Predicate[],
  outer: Focus['outer'],
): readonly TreeNode[] {
  for (const predicate of predicates) {
    const size = nodes.length;
    nodes = nodes.filter((node, at) => holds(predicate, { node, position: at + 1, size, outer }));
  }
  return nodes;
}

function holds({ term }: Predicate, focus: Focus): boolean {
  const value = term(focus);
  return typeof value === 'number' ? value === focus.position : asBoolean(value);
}
