const isBlank = (character: string): boolean =>
  character === ' ' || character === '\t' || character === '\r' || character === '\n';

/** Reads the words of a header value. Outside quotes, blanks are dropped at the ends and become one space within. */
export class ValueScanner {
  #at = 0;

  constructor(private readonly text: string) {}

  get isDone(): boolean {
    return this.#at >= this.text.length;
  }

  /** Passes the delimiter that ended the last word and returns it, or '' at the end. */
  delimiter(): string {
    return this.text.charAt(this.#at++);
  }

  /** Up to one of the delimiters. With `unquote`, quoted parts lose their quotes and may hold delimiters. */
  word(delimiters: string, unquote = false): string {
    let word = '';
    let gap = false;
    while (!this.isDone) {
      const character = this.text[this.#at]!;
      if (delimiters.includes(character)) break;
      this.#at++;
      if (isBlank(character)) {
        gap = word !== '';
        continue;
      }
      word += (gap ? ' ' : '') + (unquote && character === '"' ? this.#quoted() : character);
      gap = false;
    }
    return word;
  }

  #quoted(): string {
    let content = '';
    while (!this.isDone) {
      const character = this.text[this.#at++]!;
      if (character === '"') break;
      if (character === '\\') {
        const escaped = this.text.charAt(this.#at++);
        content += escaped === '"' || escaped === '\\' || escaped === '' ? escaped : `\\${escaped}`;
      } else if (character !== '\r') content += character;
    }
    return content;
  }
}
