import { outsideSubset, syntaxError } from '../script-error.js';
import { ExpressionParser } from './expression-parser.js';
import { Lexer } from './lexer.js';
import type { Case, Catch, Dialect, Expression, Program, Statement } from './syntax.js';
import { isName } from './token-reader.js';

const MODIFIER = /^(public|protected|private|static|final)$/;

export function parseScript(source: string, dialect: Dialect): Program {
  return new Parser(new Lexer(source.replace(/\r\n?/g, '\n'), dialect).tokens(), emptyProgram(dialect)).whole();
}

/** A program whose value is the text with its placeholders filled in. */
export function parseTemplate(text: string): Program {
  const scriptlet = text.indexOf('<%');
  if (scriptlet >= 0) throw outsideSubset('<% %>', text.slice(0, scriptlet).split('\n').length, 'use ${…}');
  return new Parser(new Lexer(text, 'groovy').template(), emptyProgram('groovy')).whole();
}

function emptyProgram(dialect: Dialect): Program {
  return { dialect, body: [], functions: new Map(), imports: [], variables: new Set() };
}

class Parser extends ExpressionParser {
  whole(): Program {
    this.program.body = this.statements();
    if (this.tokens.peek().kind !== 'end') throw this.tokens.unexpected('a statement');
    return this.program;
  }

  protected statements(): Statement[] {
    const { tokens } = this;
    const body: Statement[] = [];
    while (tokens.peek().kind !== 'end' && !/^(\}|case|default)$/.test(tokens.peek().text)) {
      if (tokens.accept(';')) continue;
      if (tokens.accept('import')) this.#import();
      else if (!this.#function()) body.push(this.#statement());
    }
    return body;
  }

  #import(): void {
    const { tokens } = this;
    const { line } = tokens.peek();
    const isStatic = tokens.accept('static');
    let name = tokens.name();
    while (tokens.accept('.')) name += `.${tokens.next().text}`;
    this.program.imports.push({ name, isStatic, line });
    this.#end();
  }

  #function(): boolean {
    const { tokens } = this;
    const { line } = tokens.peek();
    let type: string | undefined;
    const name = tokens.attempt(() => {
      const hasType = [this.#modifiers(), (type = tokens.declaredType())].some(Boolean);
      if (!isName(tokens.peek()) || !tokens.sees('(', 1)) return undefined;
      // Without a type, Groovy reads this as a call with a closure.
      return hasType || (!this.isGroovy && this.#seesBodyAfterBrackets()) ? tokens.next().text : undefined;
    });
    if (name === undefined) return false;
    if (this.program.functions.has(name)) throw outsideSubset(`a second function named ${name}`, line);
    tokens.expect('(');
    const parameters = this.separated(')', () => this.parameter());
    if (tokens.accept('throws')) while (tokens.type() && tokens.accept(','));
    this.program.functions.set(name, { type, parameters, body: this.#braced() });
    return true;
  }

  #seesBodyAfterBrackets(): boolean {
    const { tokens } = this;
    let ahead = 2;
    while (!tokens.sees(')', ahead) && tokens.peek(ahead).kind !== 'end') ahead++;
    return tokens.sees('{', ahead + 1);
  }

  #modifiers(): boolean {
    const { position } = this.tokens;
    while (MODIFIER.test(this.tokens.peek().text)) this.tokens.next();
    return this.tokens.position > position;
  }

  #statement(): Statement {
    const { tokens } = this;
    const { line } = tokens.peek();
    if (tokens.accept(';')) return { kind: 'block', body: [], line };
    if (tokens.sees('{')) return { kind: 'block', body: this.#braced(), line };
    if (tokens.accept('if')) {
      const [condition, then] = [this.#condition(), this.#statement()];
      return { kind: 'if', condition, then, otherwise: tokens.accept('else') ? this.#statement() : undefined, line };
    }
    if (tokens.accept('while')) return { kind: 'loop', condition: this.#condition(), body: this.#statement(), line };
    if (tokens.accept('for')) return this.#for(line);
    if (tokens.accept('switch')) return this.#switch(line);
    if (tokens.accept('try')) return this.#try(line);
    const statement = this.#simpleStatement();
    this.#end();
    return statement;
  }

  #simpleStatement(): Statement {
    const { tokens } = this;
    const { line } = tokens.peek();
    if (tokens.accept('break')) return { kind: 'break', line };
    if (tokens.accept('continue')) return { kind: 'continue', line };
    if (tokens.accept('throw')) return { kind: 'throw', value: this.expression(), line };
    if (tokens.accept('return'))
      return { kind: 'return', value: this.#seesEnd() ? undefined : this.expression(), line };
    if (tokens.accept('do')) {
      const body = this.#statement();
      tokens.expect('while');
      return { kind: 'loop', body, condition: this.#condition(), testsLast: true, line };
    }
    if (this.isGroovy && tokens.accept('assert')) {
      const condition = this.expression();
      const message = tokens.accept(':') || tokens.accept(',') ? this.expression() : undefined;
      return { kind: 'assert', condition, message, line };
    }
    return this.#declarationOrCommand(line);
  }

  #declarationOrCommand(line: number): Statement {
    const { tokens } = this;
    if (this.isGroovy && tokens.sees('def') && tokens.sees('(', 1)) {
      tokens.position += 2;
      const variables = this.separated(')', () => this.parameter());
      tokens.expect('=');
      return { kind: 'unpack', variables, items: this.expression(), line };
    }
    const isField = this.isGroovy && tokens.attempt(() => this.#fieldAnnotation()) !== undefined;
    const hasModifier = this.#modifiers() || isField;
    const type = tokens.declaredType() ?? (hasModifier ? 'def' : undefined);
    if (type === undefined) return { kind: 'expression', value: this.#command(), line };
    const variables: [string, Expression | undefined][] = [];
    do variables.push([this.variable(), tokens.accept('=') ? this.expression() : undefined]);
    while (tokens.accept(','));
    return { kind: 'declare', type, variables, isField, line };
  }

  #fieldAnnotation(): string | undefined {
    return this.tokens.accept('@') ? this.tokens.type()?.match(/^(groovy\.transform\.)?Field$/)?.[0] : undefined;
  }

  /** An expression, or Groovy's call without brackets. */
  #command(): Expression {
    const callee = this.expression();
    if (!this.isGroovy || this.#seesEnd() || (callee.kind !== 'name' && callee.kind !== 'property')) return callee;
    const args = [this.expression()];
    while (this.tokens.accept(',')) args.push(this.expression());
    return this.callOf(callee, args);
  }

  #seesEnd(): boolean {
    const { kind, text } = this.tokens.peek();
    return kind === 'end' || /^([;}]|else)$/.test(text) || !this.continues;
  }

  #end(): void {
    if (!this.#seesEnd()) throw this.tokens.unexpected(this.isGroovy ? 'the end of the statement' : '";"');
    this.tokens.accept(';');
  }

  #braced(): Statement[] {
    this.tokens.expect('{');
    return this.bracketed('}', () => this.statements());
  }

  #condition(): Expression {
    this.tokens.expect('(');
    return this.bracketed(')', () => this.expression());
  }

  #for(line: number): Statement {
    const { tokens } = this;
    tokens.expect('(');
    const variable = tokens.attempt(() => {
      if (!isName(tokens.peek())) return undefined;
      const parameter = this.parameter();
      return tokens.accept(':') || tokens.accept('in') ? parameter : undefined;
    });
    if (variable !== undefined) {
      return {
        kind: 'each',
        variable,
        items: this.bracketed(')', () => this.expression()),
        body: this.#statement(),
        line,
      };
    }
    const head = this.bracketed(')', () => {
      const start = tokens.sees(';') ? undefined : this.#simpleStatement();
      tokens.expect(';');
      const condition = tokens.sees(';') ? undefined : this.expression();
      tokens.expect(';');
      return { start, condition, step: tokens.sees(')') ? undefined : this.expression() };
    });
    return { kind: 'loop', ...head, body: this.#statement(), line };
  }

  #switch(line: number): Statement {
    const { tokens } = this;
    const [value, cases]: [Expression, Case[]] = [this.#condition(), []];
    tokens.expect('{');
    this.bracketed('}', () => {
      while (tokens.sees('case') || tokens.sees('default')) {
        const test = tokens.next().text === 'case' ? this.expression() : undefined;
        if (tokens.sees('->')) throw outsideSubset('"->" in a switch', tokens.peek().line, 'use ":" and break');
        tokens.expect(':');
        cases.push({ test, body: this.statements() });
      }
    });
    return { kind: 'switch', value, cases, line };
  }

  #try(line: number): Statement {
    const { tokens } = this;
    const block = (): Statement => ({ kind: 'block', body: this.#braced(), line });
    const body = block();
    const catches: Catch[] = [];
    while (tokens.accept('catch')) {
      tokens.expect('(');
      const types: string[] = [];
      for (let type; (type = tokens.type()); tokens.accept('|')) types.push(type);
      catches.push({ types, name: this.bracketed(')', () => this.variable()), body: block() });
    }
    const last = tokens.accept('finally') ? block() : undefined;
    if (catches.length === 0 && !last) throw syntaxError('try needs catch or finally', line);
    return { kind: 'try', body, catches, last, line };
  }
}
