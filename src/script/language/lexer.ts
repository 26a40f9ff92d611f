import { Decimal, Real, wholeOf, type AnyNumber } from '../java/numbers.js';
import { syntaxError } from '../script-error.js';
import type { Dialect } from './syntax.js';

export interface Token {
  kind: 'word' | 'symbol' | 'literal' | 'text' | 'end';
  /** Empty for literals, so that the string "(" is never taken for a bracket. */
  text: string;
  line: number;
  startsLine: boolean;
  value?: unknown;
  /** Of a string with `${…}`: plain text, and the tokens of each expression. */
  parts?: (string | Token[])[];
}

const BLANK = /(?:\s+|\/\/.*|\/\*[^]*?\*\/|^#!.*|\\\n)*/y;
const WORD = /[\p{L}_$][\p{L}\d_$]*/uy;
const NUMBER = /0[xX][\da-fA-F]+[lL]?|\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?[lLfFdDgG]?/y;
const SYMBOL = /==~|<=>|\.\.<|!in\b|!instanceof\b|\?[.:]|\*\.|->|=~|\.\.|<<|&&|\|\||\+\+|--|[-+*/%=!<>&|^]=|[^]/y;
const SHORT_PLACEHOLDER = /\$[\p{L}_][\p{L}\d_]*(?:\.[\p{L}_][\p{L}\d_]*)*/uy;
const ESCAPE = /\\(?:u+([\da-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|([btnfrs"'\\$\n]))/y;
const ESCAPED: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', s: ' ', '\n': '' };

/** Splits Groovy or BeanShell into tokens. */
export class Lexer {
  #at = 0;
  #line = 1;

  constructor(
    private readonly source: string,
    private readonly dialect: Dialect,
  ) {}

  /** Inside `${`, it stops at the matching brace. */
  tokens(isPlaceholder = false): Token[] {
    const tokens: Token[] = [];
    const firstLine = this.#line;
    for (let depth = 0; ;) {
      const token = this.#next(tokens.at(-1));
      if (token.text === '{') depth++;
      if (token.text === '}' && --depth < 0 && isPlaceholder) return [...tokens, { ...token, kind: 'end', text: '' }];
      tokens.push(token);
      if (token.kind !== 'end') continue;
      if (isPlaceholder) throw syntaxError('${ is never closed', firstLine);
      return tokens;
    }
  }

  /** The whole source as the inside of one string. */
  template(): Token[] {
    const place = { text: '', line: 1, startsLine: true };
    return [
      { ...place, kind: 'text', parts: this.#parts(undefined, true) },
      { ...place, kind: 'end' },
    ];
  }

  #next(previous: Token | undefined): Token {
    const startsLine = this.#take(BLANK)![0].includes('\n');
    const place = { text: '', line: this.#line, startsLine };
    const { source } = this;
    const first = source[this.#at];
    if (first === undefined) return { ...place, kind: 'end' };
    if (source.startsWith('/*', this.#at)) throw syntaxError('the comment is never closed', this.#line);
    const isGroovy = this.dialect === 'groovy';
    if (first === '"' || first === "'" || (first === '/' && isGroovy && !endsOperand(previous))) {
      const quote = isGroovy && source.startsWith(first.repeat(3), this.#at) ? first.repeat(3) : first;
      this.#at += quote.length;
      const parts = this.#parts(quote, isGroovy && first !== "'");
      return parts.length === 1 ? { ...place, kind: 'literal', value: parts[0] } : { ...place, kind: 'text', parts };
    }
    const number = this.#take(NUMBER)?.[0];
    if (number !== undefined)
      return { ...place, kind: 'literal', value: numberOf(number.replaceAll('_', ''), isGroovy) };
    const word = this.#take(WORD)?.[0];
    return { ...place, kind: word === undefined ? 'symbol' : 'word', text: word ?? this.#take(SYMBOL)![0] };
  }

  #parts(quote: string | undefined, hasPlaceholders: boolean): (string | Token[])[] {
    const { source } = this;
    const firstLine = this.#line;
    const parts: (string | Token[])[] = [];
    let text = '';
    while (quote === undefined ? this.#at < source.length : !source.startsWith(quote, this.#at)) {
      const next = source[this.#at];
      if (next === undefined || (next === '\n' && (quote === '"' || quote === "'"))) {
        throw syntaxError('the string is never closed', firstLine);
      }
      const placeholder = next === '$' && hasPlaceholders ? this.#placeholder(quote === '/') : undefined;
      if (placeholder) {
        parts.push(text, placeholder);
        text = '';
      } else if (quote === '/' && source.startsWith('\\/', this.#at)) {
        text += '/';
        this.#at += 2;
      } else if (next === '\\' && quote !== '/') {
        text += this.#escape();
      } else {
        text += next;
        this.#at++;
        if (next === '\n') this.#line++;
      }
    }
    this.#at += quote?.length ?? 0;
    return [...parts, text];
  }

  #placeholder(mayBePlain: boolean): Token[] | undefined {
    if (this.#take(/\$\{/y)) return this.tokens(true);
    const short = this.#take(SHORT_PLACEHOLDER)?.[0];
    if (short) return new Lexer(short.slice(1), this.dialect).tokens().map((token) => ({ ...token, line: this.#line }));
    if (mayBePlain) return undefined;
    throw syntaxError('a $ in a string must start a name or ${…}, or be written \\$', this.#line);
  }

  #escape(): string {
    const [, hex, octal, letter] = this.#take(ESCAPE) ?? [];
    if (letter !== undefined) return ESCAPED[letter] ?? letter;
    if (hex ?? octal) return String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal!, 8));
    const written = this.source.slice(this.#at, this.#at + 2);
    throw syntaxError(`${written} is not an escape; write \\\\ for a backslash`, this.#line);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.source);
    if (!match) return null;
    this.#at = pattern.lastIndex;
    this.#line += match[0].split('\n').length - 1;
    return match;
  }
}

/** After an operand a slash divides; elsewhere it opens a string. */
function endsOperand(token: Token | undefined): boolean {
  if (token === undefined) return false;
  return token.kind === 'symbol'
    ? /^([)\]}]|\+\+|--)$/.test(token.text)
    : !/^(return|in|else|case|assert)$/.test(token.text);
}

function numberOf(text: string, isGroovy: boolean): AnyNumber {
  const isHex = /^0x/i.test(text);
  if (!isHex && /[.efd]/i.test(text))
    return isGroovy && !/[fd]$/i.test(text) ? Decimal.parse(text.replace(/[gl]$/i, '')) : new Real(parseFloat(text));
  return wholeOf(BigInt(text.replace(/[gl]$/i, '').replace(/^0(?=[0-7]+$)/, '0o')));
}
