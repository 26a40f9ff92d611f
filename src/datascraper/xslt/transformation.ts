import { NodeType, TreeNode } from '../tree/tree-node.js';
import { asBoolean, asNodes, asText, isNodes, type XPathValue } from '../xpath/values.js';
import type { XPathExpression } from '../xpath/xpath-expression.js';
import { instructionOf } from './namespaces.js';
import { addAttribute, addElement, copyDeep, copyShallow } from './output.js';
import { VALUE_TEMPLATE, type Program } from './program.js';
import { TemplateFinder } from './templates.js';

/** A variable with content holds a tree of output, which expressions see as a set of one node. */
type Variables = ReadonlyMap<string, XPathValue>;

interface Focus {
  node: TreeNode;
  position: number;
  size: number;
  locals: Variables;
}

/** It yields the work that must be done before it goes on, so that a deep recursion needs no deep stack. */
type Work = Generator<Work, void, void>;

const NONE: Variables = new Map();
const MAX_DEPTH = 100_000;

function complete(work: Work): void {
  for (const stack = [work]; stack.length > 0;) {
    const step = stack.at(-1)!.next();
    if (step.done) stack.pop();
    else if (stack.push(step.value) > MAX_DEPTH)
      throw new Error("the stylesheet's templates call each other without end");
  }
}

/** One run of a stylesheet over one page. */
export class Transformation {
  readonly #top: Focus;
  readonly #templates: TemplateFinder;
  /** Undefined while one is being worked out. */
  readonly #globals = new Map<string, XPathValue | undefined>();

  constructor(
    private readonly program: Program,
    page: TreeNode,
  ) {
    this.#top = { node: page, position: 1, size: 1, locals: NONE };
    this.#templates = new TemplateFinder(program.rules, (expression, node) =>
      this.#evaluate(expression, { ...this.#top, node }),
    );
  }

  run(): TreeNode {
    const out = TreeNode.document();
    complete(this.#apply([this.#top.node], '', NONE, out));
    return out;
  }

  *#apply(nodes: readonly TreeNode[], mode: string, given: Variables, out: TreeNode): Work {
    for (const [at, node] of nodes.entries()) {
      const template = this.#templates.find(node, mode);
      if (template)
        yield this.#body(template, { node, position: at + 1, size: nodes.length, locals: NONE }, out, given);
      // The built-in rule passes parameters on, as in libxslt and XSLT 2.0.
      else if (node.childNodes.length > 0) yield this.#apply(node.childNodes, mode, given, out);
      else if (node.nodeType !== NodeType.Comment) out.addText(node.nodeValue);
    }
  }

  /** `given` are the parameters of a template. */
  *#body(parent: TreeNode, focus: Focus, out: TreeNode, given = NONE): Work {
    for (const child of parent.childNodes) {
      const instruction = instructionOf(child);
      if (!child.isElement) {
        if (this.program.isOutput(child)) out.addText(child.nodeValue);
      } else if (instruction === 'variable' || instruction === 'param') {
        const name = child.getAttribute('name')!;
        const value = (instruction === 'param' ? given.get(name) : undefined) ?? (yield* this.#valueOf(child, focus));
        focus = { ...focus, locals: new Map(focus.locals).set(name, value) };
      } else {
        yield this.#perform(instruction, child, focus, out);
      }
    }
  }

  *#perform(instruction: string | undefined, element: TreeNode, focus: Focus, out: TreeNode): Work {
    const attribute = (name: string): string => element.getAttribute(name)!;
    const selected = (): XPathValue => this.#select(element.getAttribute('select') ?? 'node()', focus);
    const holds = (test: string | undefined): boolean => test === undefined || asBoolean(this.#select(test, focus));
    switch (instruction) {
      case undefined: {
        const literal = addElement(out, element.nodeName);
        for (const { name, value } of element.attributes) addAttribute(literal, name, this.#fillIn(value, focus));
        return yield this.#body(element, focus, literal);
      }
      case 'text':
        return out.addText(element.text);
      case 'value-of':
        return out.addText(asText(selected()));
      case 'if':
      case 'choose': {
        const branches = instruction === 'if' ? [element] : element.elements();
        const branch = branches.find((each) => holds(each.getAttribute('test')));
        return branch && (yield this.#body(branch, focus, out));
      }
      case 'for-each': {
        const nodes = asNodes(selected());
        for (const [at, node] of nodes.entries())
          yield this.#body(element, { ...focus, node, position: at + 1, size: nodes.length }, out);
        return;
      }
      case 'apply-templates': {
        const given = yield* this.#parametersOf(element, focus);
        return yield this.#apply(asNodes(selected()), element.getAttribute('mode') ?? '', given, out);
      }
      case 'call-template': {
        const given = yield* this.#parametersOf(element, focus);
        return yield this.#body(
          this.program.namedTemplates.get(attribute('name'))!,
          { ...focus, locals: NONE },
          out,
          given,
        );
      }
      case 'element':
        return yield this.#body(element, focus, addElement(out, this.#fillIn(attribute('name'), focus)));
      case 'attribute': {
        const content = TreeNode.document();
        yield this.#body(element, focus, content);
        return addAttribute(out, this.#fillIn(attribute('name'), focus), content.text);
      }
      case 'copy': {
        const copy = copyShallow(out, focus.node);
        if (focus.node.isElement || focus.node.nodeType === NodeType.Document) yield this.#body(element, focus, copy);
        return;
      }
      case 'copy-of': {
        const value = selected();
        if (isNodes(value)) for (const node of value) copyDeep(out, node);
        else out.addText(asText(value));
      }
    }
  }

  *#parametersOf(call: TreeNode, focus: Focus): Generator<Work, Variables, void> {
    const given = new Map<string, XPathValue>();
    for (const each of call.elements()) given.set(each.getAttribute('name')!, yield* this.#valueOf(each, focus));
    return given;
  }

  *#valueOf(declaration: TreeNode, focus: Focus): Generator<Work, XPathValue, void> {
    const source = declaration.getAttribute('select');
    if (source !== undefined) return this.#select(source, focus);
    if (!declaration.childNodes.some((child) => child.isElement || this.program.isOutput(child))) return '';
    const content = TreeNode.document();
    yield this.#body(declaration, focus, content);
    return [content];
  }

  #global(name: string): XPathValue {
    if (!this.#globals.has(name)) complete(this.#setGlobal(name));
    const value = this.#globals.get(name);
    if (value === undefined) throw new Error(`the variable $${name} depends on itself`);
    return value;
  }

  *#setGlobal(name: string): Work {
    this.#globals.set(name, undefined);
    this.#globals.set(name, yield* this.#valueOf(this.program.globals.get(name)!, this.#top));
  }

  #fillIn(template: string, focus: Focus): string {
    return template.replace(VALUE_TEMPLATE, (braces, source?: string) =>
      source === undefined ? braces[0]! : asText(this.#select(source, focus)),
    );
  }

  #select(source: string, focus: Focus): XPathValue {
    return this.#evaluate(this.program.expression(source), focus);
  }

  #evaluate(expression: XPathExpression, { node, position, size, locals }: Focus): XPathValue {
    const variables = (name: string): XPathValue => locals.get(name) ?? this.#global(name);
    return expression.evaluate({ node, position, size, variables });
  }
}
