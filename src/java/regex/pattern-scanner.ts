import { JavaPatternError } from './java-pattern-error.js';
import type { CaseFolding } from './syntax-tree.js';

/** A position in a pattern, with the flags in force there. It resolves `\Q…\E` and skips `(?x)` comments. */
export class PatternScanner {
  flags: ReadonlySet<string> = new Set();
  position = 0;
  private readonly characters: string[] = [];
  private readonly offsets: number[] = [];

  constructor(private readonly source: string) {
    for (const { 0: token, 1: quoted, index } of source.matchAll(/\\Q(.*?)(?:\\E|$)|\\?./gsu)) {
      const text = quoted?.replace(/^\d|[\0-/:-@[-`{-\x7f]/g, (c) => (/\d/.test(c) ? `\\x3${c}` : `\\${c}`)) ?? token;
      for (const character of text) {
        this.characters.push(character);
        this.offsets.push(index);
      }
    }
  }

  get folding(): CaseFolding {
    return !this.flags.has('i') ? 'none' : this.flags.has('u') ? 'unicode' : 'ascii';
  }

  /** The next character that counts, or '' at the end. */
  peek(): string {
    while (this.flags.has('x')) {
      if (/[ \t-\r]/.test(this.peekRaw())) this.position++;
      else if (this.peekRaw() === '#') this.skipComment();
      else break;
    }
    return this.peekRaw();
  }

  peekRaw(ahead = 0): string {
    return this.characters[this.position + ahead] ?? '';
  }

  next(): string {
    this.peek();
    return this.nextRaw();
  }

  nextRaw(): string {
    return this.characters[this.position++] ?? '';
  }

  take(character: string): boolean {
    const found = this.peek() === character;
    if (found) this.position++;
    return found;
  }

  takeWhile(allowed: RegExp, limit = Infinity): string {
    let text = '';
    while (text.length < limit && allowed.test(this.peek())) text += this.next();
    return text;
  }

  fail(cause: string): never {
    throw new JavaPatternError(this.source, this.offsets[this.position - 1] ?? this.source.length, cause);
  }

  private skipComment(): void {
    const end = this.flags.has('d') ? /^\n?$/ : /^[\n\r\x85\u2028\u2029]?$/;
    while (!end.test(this.peekRaw())) this.position++;
  }
}
