import { ValueError } from '../problem.js';

/** The part of Spring's expression language that configs use. */
export type Expression =
  | { kind: 'literal'; value: unknown; isInt?: boolean }
  | { kind: 'name' | 'type'; name: string }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'member'; target: Expression; name: string; args?: Expression[]; nullSafe: boolean }
  | { kind: 'index'; target: Expression; key: Expression }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'choice'; test: Expression; then?: Expression; otherwise: Expression };

const TOKEN =
  /\s*('(?:[^']|'')*'|"(?:[^"]|"")*"|0[xX][\da-fA-F]+[lL]?|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?[lLfFdD]?|[\p{L}_$][\p{L}\w$]*|\?[:.]|[=!<>]=|&&|\|\||\S)/gu;
const WORDS = new Map(
  Object.entries({
    or: '||',
    and: '&&',
    not: '!',
    eq: '==',
    ne: '!=',
    lt: '<',
    le: '<=',
    gt: '>',
    ge: '>=',
    div: '/',
    mod: '%',
  }),
);
const LEVELS = [['||'], ['&&'], ['==', '!=', '<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const LITERALS = new Map(Object.entries({ true: true, false: false, null: null }));
const MOST_TOKENS = 1000;

export function parseExpression(source: string): Expression {
  const tokens = [...source.matchAll(TOKEN)].map((match) => match[1]!);
  if (tokens.length > MOST_TOKENS) throw new ValueError('the expression is too long');
  const parser = new Parser(tokens);
  const expression = parser.expression();
  parser.expect(undefined);
  return expression;
}

class Parser {
  private at = 0;

  constructor(private readonly tokens: readonly string[]) {}

  expression(): Expression {
    const test = this.binary(0);
    if (this.take('?:')) return { kind: 'choice', test, otherwise: this.expression() };
    if (!this.take('?')) return test;
    const then = this.expression();
    this.expect(':');
    return { kind: 'choice', test, then, otherwise: this.expression() };
  }

  expect(token: string | undefined): void {
    if (this.tokens[this.at++] !== token) throw this.unexpected();
  }

  private unexpected(): ValueError {
    const token = this.tokens[this.at - 1];
    return new ValueError(
      token === undefined ? 'the expression ends too soon' : `"${token}" is not supported at this place`,
    );
  }

  private take(...choices: string[]): string | undefined {
    const written = this.tokens[this.at] ?? '';
    const token = WORDS.get(written.toLowerCase()) ?? written;
    if (!choices.includes(token)) return undefined;
    this.at++;
    return token;
  }

  private binary(level: number): Expression {
    const operators = LEVELS[level];
    if (!operators) return this.unary();
    let left = this.binary(level + 1);
    for (let operator; (operator = this.take(...operators));)
      left = { kind: 'binary', operator, left, right: this.binary(level + 1) };
    return left;
  }

  private unary(): Expression {
    const operator = this.take('!', '-', '+');
    if (operator) return { kind: 'unary', operator, operand: this.unary() };
    let target = this.primary();
    for (let link; (link = this.take('.', '?.', '['));) {
      if (link === '[') {
        target = { kind: 'index', target, key: this.expression() };
        this.expect(']');
      } else {
        target = {
          kind: 'member',
          target,
          name: this.name(),
          args: this.take('(') ? this.items(')') : undefined,
          nullSafe: link === '?.',
        };
      }
    }
    return target;
  }

  private primary(): Expression {
    if (this.take('{')) return { kind: 'list', items: this.items('}') };
    if (this.take('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    const isBean = this.take('@');
    const token = this.tokens[this.at] ?? '';
    if (/^(['"]).*\1$/s.test(token)) {
      this.at++;
      const text = token.slice(1, -1).replaceAll(token[0]!.repeat(2), token[0]!);
      return isBean ? { kind: 'name', name: text } : { kind: 'literal', value: text };
    }
    if (/^\d/.test(token)) {
      this.at++;
      const whole = /^(\d+|0x[\da-f]+)l?$/i.exec(token);
      if (!whole) return { kind: 'literal', value: parseFloat(token) };
      const value = BigInt(whole[1]!);
      return { kind: 'literal', value, isInt: whole[1] === token && value < 2n ** 31n };
    }
    let name = this.name();
    if (name === 'new') throw this.unexpected();
    if (LITERALS.has(name.toLowerCase())) return { kind: 'literal', value: LITERALS.get(name.toLowerCase()) };
    if (name !== 'T' || !this.take('(')) return { kind: 'name', name };
    for (name = this.name(); this.take('.');) name += `.${this.name()}`;
    this.expect(')');
    return { kind: 'type', name };
  }

  private name(): string {
    const token = this.tokens[this.at++] ?? '';
    if (!/^[\p{L}_$]/u.test(token)) throw this.unexpected();
    return token;
  }

  private items(closing: string): Expression[] {
    if (this.take(closing)) return [];
    const items = [this.expression()];
    while (this.take(',')) items.push(this.expression());
    this.expect(closing);
    return items;
  }
}
