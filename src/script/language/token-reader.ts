import { outsideSubset, syntaxError, type ScriptError } from '../script-error.js';
import type { Token } from './lexer.js';

const FOREIGN_WORD = /^(class|interface|enum|trait|synchronized|package|this|super)$/;
const KEYWORD =
  /^(if|else|for|while|return|break|continue|try|catch|finally|throw|new|instanceof|import|switch|case|default|do|assert|null|true|false)$/;
const LOWER_CASE_TYPE = /^(def|var|void|boolean|byte|char|short|int|long|float|double)$/;

export const isName = ({ kind, text }: Token): boolean =>
  kind === 'word' && !KEYWORD.test(text) && !FOREIGN_WORD.test(text);

/** A parser's place in its tokens. */
export class TokenReader {
  position = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.tokens.at(-1)!;
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  sees(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  accept(text: string): boolean {
    if (!this.sees(text)) return false;
    this.position++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected(`"${text}"`);
  }

  name(): string {
    if (!isName(this.peek())) throw this.unexpected('a name');
    return this.next().text;
  }

  /** Keeps the place if the reading gives nothing. */
  attempt<T>(read: () => T | undefined): T | undefined {
    const { position } = this;
    const result = read();
    if (result === undefined) this.position = position;
    return result;
  }

  /** A type's name, if one stands here. Type arguments are dropped. */
  type(): string | undefined {
    return this.attempt(() => {
      if (!isName(this.peek())) return undefined;
      let name = this.next().text;
      while (this.sees('.') && isName(this.peek(1))) name += this.next().text + this.next().text;
      if (!LOWER_CASE_TYPE.test(name) && !/(^|\.)[A-Z][^.]*$/.test(name)) return undefined;
      if (this.accept('<') && !this.#skipTypeArguments()) return undefined;
      for (; this.sees('[') && this.sees(']', 1); this.position += 2) name += '[]';
      return name;
    });
  }

  /** A type that a name follows. */
  declaredType(): string | undefined {
    return this.attempt(() => {
      const type = this.type();
      const next = this.peek();
      return isName(next) && !next.startsLine && !/^(in|as)$/.test(next.text) ? type : undefined;
    });
  }

  unexpected(wanted: string): ScriptError {
    const { kind, text, line } = this.peek();
    if (FOREIGN_WORD.test(text) || text === '@') return outsideSubset(`"${text}"`, line);
    const found = kind === 'end' ? 'the end' : text === '' ? 'a value' : `"${text}"`;
    return syntaxError(`expected ${wanted}, but found ${found}`, line);
  }

  #skipTypeArguments(): boolean {
    for (let depth = 1; depth > 0;) {
      const { kind, text } = this.next();
      if (text === '<') depth++;
      else if (text === '>') depth--;
      else if (kind !== 'word' && !/^[.,?[\]]$/.test(text)) return false;
    }
    return true;
  }
}
