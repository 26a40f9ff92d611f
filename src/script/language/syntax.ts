export type Dialect = 'groovy' | 'beanshell';

export interface Parameter {
  name: string;
  type: string | undefined;
}

export type Expression = { line: number } & (
  | { kind: 'literal'; value: unknown }
  | { kind: 'text'; parts: Expression[] }
  | { kind: 'name'; name: string }
  | { kind: 'list' | 'array'; items: Expression[] }
  | { kind: 'map'; entries: [Expression, Expression][] }
  | { kind: 'closure'; parameters: Parameter[] | undefined; body: Statement[] }
  | { kind: 'property'; target: Expression; name: string; isSafe: boolean }
  | { kind: 'index'; target: Expression; index: Expression }
  | { kind: 'call'; target: Expression | undefined; name: string; args: Expression[]; isSafe: boolean }
  | { kind: 'new'; type: string; args: Expression[] }
  | { kind: 'cast' | 'convert' | 'instanceof'; operand: Expression; type: string }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'choice'; condition: Expression; then: Expression; otherwise: Expression }
  | { kind: 'assign'; operator: string; target: Expression; value: Expression; givesOld: boolean }
);

export interface Catch {
  types: string[];
  name: string;
  body: Statement;
}

export interface Case {
  /** None for `default`. */
  test: Expression | undefined;
  body: Statement[];
}

export type Statement = { line: number } & (
  | { kind: 'expression' | 'throw'; value: Expression }
  | { kind: 'declare'; type: string; variables: [string, Expression | undefined][]; isField: boolean }
  | { kind: 'unpack'; variables: Parameter[]; items: Expression }
  | { kind: 'assert'; condition: Expression; message: Expression | undefined }
  | { kind: 'switch'; value: Expression; cases: Case[] }
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; condition: Expression; then: Statement; otherwise: Statement | undefined }
  | { kind: 'loop'; start?: Statement; condition?: Expression; step?: Expression; body: Statement; testsLast?: true }
  | { kind: 'each'; variable: Parameter; items: Expression; body: Statement }
  | { kind: 'return'; value: Expression | undefined }
  | { kind: 'break' | 'continue' }
  | { kind: 'try'; body: Statement; catches: Catch[]; last: Statement | undefined }
);

export interface ScriptFunction {
  type: string | undefined;
  parameters: Parameter[];
  body: Statement[];
}

export interface Import {
  /** A class or a static member, or either's container followed by `.*`. */
  name: string;
  isStatic: boolean;
  line: number;
}

export interface Program {
  dialect: Dialect;
  body: Statement[];
  functions: Map<string, ScriptFunction>;
  imports: Import[];
  /** Every name that the script declares or assigns to, in any scope. */
  variables: Set<string>;
}

export type Node<Kind, Family = Expression> = Family & { kind: Kind };

/** The text of `a.b.c`, if the expression is only that. */
export function dottedName(node: Expression): string | undefined {
  if (node.kind === 'name') return node.name;
  const start = node.kind === 'property' ? dottedName(node.target) : undefined;
  return start === undefined ? undefined : `${start}.${(node as Node<'property'>).name}`;
}
