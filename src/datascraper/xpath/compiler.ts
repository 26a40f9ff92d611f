import { ValueError } from '../../container/index.js';
import { NodeType, type TreeNode } from '../tree/tree-node.js';
import { AXES } from './axes.js';
import { FUNCTIONS } from './functions.js';
import { filtered, Step, type Predicate, type Term } from './step.js';
import { asBoolean, asNodes, asNumber, inDocumentOrder, OPERATORS, type Operator } from './values.js';

const WORD = String.raw`[\p{L}\p{Nl}_][\p{L}\p{N}\p{M}_.·-]*`;
const TOKEN = new RegExp(
  String.raw`"[^"]*"|'[^']*'|\d+\.?\d*|\.\d+|${WORD}(?::(?:${WORD}|\*))?|\.\.|//|::|[!<>]=|[^ \t\r\n]`,
  'gu',
);
const isName = (token = ''): boolean => /^[\p{L}\p{Nl}_]/u.test(token);
const isNumber = (token = ''): boolean => /^\.?\d/.test(token);
const isLiteral = (token = ''): boolean => /^["']./s.test(token);

const anyNode = (): boolean => true;
const NODE_KINDS = new Map<string | undefined, (node: TreeNode) => boolean>([
  ['node', anyNode],
  ['text', (node) => node.nodeType === NodeType.Text],
  ['comment', (node) => node.nodeType === NodeType.Comment],
  // Our trees keep none.
  ['processing-instruction', () => false],
]);
const ALL_BELOW = new Step(AXES.get('descendant-or-self')!, anyNode);
/** Each level takes some of the call stack. */
const MAX_DEPTH = 200;

/** Reads XPath 1.0 by its grammar, a method for each rule. Only its place tells whether `*` or `div` is an operator. */
export class Compiler {
  readonly functions = new Set<string>();
  readonly variables = new Set<string>();
  readonly #tokens: string[];
  #at = 0;
  #depth = 0;
  /** Within the innermost predicate. */
  #callsLast = false;

  constructor(private readonly source: string) {
    this.#tokens = source.match(TOKEN) ?? [];
  }

  /** Throws a `ValueError`. */
  compile(): Term {
    const term = this.#expression();
    return this.#at < this.#tokens.length ? this.#unexpected() : term;
  }

  #expression(): Term {
    if (++this.#depth > MAX_DEPTH) this.#fail(`brackets nest over ${MAX_DEPTH} deep`);
    const choices = this.#list('or', () => this.#list('and', () => this.#operation(0)));
    this.#depth--;
    if (choices.flat().length === 1) return choices[0]![0]!;
    return (focus) => choices.some((terms) => terms.every((term) => asBoolean(term(focus))));
  }

  #operation(level: number): Term {
    const operators = OPERATORS[level];
    if (operators === undefined) return this.#negation();
    const first = this.#operation(level + 1);
    const rest: [Operator, Term][] = [];
    while (operators.has(this.#peek() ?? '')) rest.push([operators.get(this.#next())!, this.#operation(level + 1)]);
    if (rest.length === 0) return first;
    return (focus) => rest.reduce((left, [operate, right]) => operate(left, right(focus)), first(focus));
  }

  #negation(): Term {
    let sign: number | undefined;
    while (this.#takes('-')) sign = -(sign ?? 1);
    const term = this.#union();
    return sign === undefined ? term : (focus) => sign * asNumber(term(focus));
  }

  #union(): Term {
    const paths = this.#list('|', () => this.#path());
    return paths.length === 1
      ? paths[0]!
      : (focus) => inDocumentOrder(new Set(paths.flatMap((path) => asNodes(path(focus)))));
  }

  #path(): Term {
    const steps: Step[] = [];
    let start: Term = ({ node }) => [node.root];
    if (this.#startsStep(0)) {
      start = ({ node }) => [node];
      steps.push(this.#step());
    } else if (this.#peek() === '/' && !this.#startsStep(1)) {
      this.#next();
      return start;
    } else if (!this.#peek()?.startsWith('/')) {
      start = this.#filter();
    }
    while (this.#peek()?.startsWith('/')) {
      if (this.#next() === '//') steps.push(ALL_BELOW);
      steps.push(this.#step());
    }
    if (steps.length === 0) return start;
    return (focus) => steps.reduce((nodes, step) => step.from(nodes, focus), asNodes(start(focus)));
  }

  #startsStep(ahead: number): boolean {
    const token = this.#peek(ahead);
    return isName(token) ? this.#peek(ahead + 1) !== '(' || NODE_KINDS.has(token) : /^(\.\.?|[@*])$/.test(token ?? '');
  }

  #step(): Step {
    if (this.#takes('.')) return new Step(AXES.get('self')!, anyNode);
    if (this.#takes('..')) return new Step(AXES.get('parent')!, anyNode);
    let axis = this.#takes('@') ? 'attribute' : 'child';
    if (axis === 'child' && this.#peek(1) === '::') {
      axis = this.#next();
      this.#next();
    }
    return new Step(
      AXES.get(axis) ?? this.#fail(`there is no axis ${axis}::`),
      this.#nodeTest(axis === 'attribute' ? NodeType.Attribute : NodeType.Element),
      this.#predicates(),
    );
  }

  #nodeTest(type: number): (node: TreeNode) => boolean {
    if (this.#takes('*')) return (node) => node.nodeType === type;
    const kind = this.#peek(1) === '(' ? NODE_KINDS.get(this.#peek()) : undefined;
    const name = this.#name();
    if (kind) {
      this.#next();
      if (name === 'processing-instruction' && isLiteral(this.#peek())) this.#next();
      this.#expect(')');
      return kind;
    }
    const prefix = /^.*:/.exec(name)?.[0];
    if (prefix)
      this.#fail(`the prefix "${prefix}" means nothing`, `Pages have no namespaces. Write *[name()='${prefix}NAME'].`);
    return (node) => node.nodeName === name && node.nodeType === type;
  }

  #predicates(): Predicate[] {
    const [predicates, callsLast]: [Predicate[], boolean] = [[], this.#callsLast];
    while (this.#takes('[')) {
      const position = isNumber(this.#peek()) && this.#peek(1) === ']' ? Number(this.#peek()) : undefined;
      this.#callsLast = false;
      predicates.push({ position, term: this.#expression(), needsSize: this.#callsLast });
      this.#expect(']');
    }
    this.#callsLast = callsLast;
    return predicates;
  }

  #filter(): Term {
    const [term, predicates] = [this.#primary(), this.#predicates()];
    return predicates.length === 0 ? term : (focus) => filtered(asNodes(term(focus)), predicates, focus.outer);
  }

  #primary(): Term {
    if (this.#takes('(')) {
      const term = this.#expression();
      this.#expect(')');
      return term;
    }
    if (this.#takes('$')) {
      const name = this.#name();
      this.variables.add(name);
      return ({ outer }) => outer.variables!(name);
    }
    const token = this.#peek() ?? '';
    if (isName(token)) return this.#call(this.#next());
    const value = isLiteral(token) ? token.slice(1, -1) : isNumber(token) ? Number(token) : this.#unexpected();
    this.#next();
    return () => value;
  }

  #call(name: string): Term {
    this.#expect('(');
    const given = this.#peek() === ')' ? [] : this.#list(',', () => this.#expression());
    this.#expect(')');
    const [fewest, most, call] = FUNCTIONS.get(name) ?? this.#fail(`XPath 1.0 has no function ${name}()`);
    if (given.length < fewest || given.length > most) this.#fail(`${name}() has the wrong number of arguments`);
    this.functions.add(name);
    this.#callsLast ||= name === 'last';
    return (focus) => call(focus, ...given.map((term) => term(focus)));
  }

  #name(): string {
    return isName(this.#peek()) ? this.#next() : this.#unexpected();
  }

  #list<T>(separator: string, read: () => T): T[] {
    const items = [read()];
    while (this.#takes(separator)) items.push(read());
    return items;
  }

  #peek(ahead = 0): string | undefined {
    return this.#tokens[this.#at + ahead];
  }

  #next(): string {
    return this.#tokens[this.#at++]!;
  }

  #takes(token: string): boolean {
    const isThere = this.#peek() === token;
    if (isThere) this.#at++;
    return isThere;
  }

  #expect(token: string): void {
    if (!this.#takes(token)) this.#unexpected();
  }

  #unexpected(): never {
    const token = this.#peek();
    const fault = token === undefined ? 'it ends too soon' : `${JSON.stringify(token)} is out of place`;
    throw new ValueError(`${JSON.stringify(this.source)} is not valid XPath 1.0: ${fault}`);
  }

  #fail(fault: string, remedy?: string): never {
    throw new ValueError(`in ${JSON.stringify(this.source)}, ${fault}`, remedy);
  }
}
