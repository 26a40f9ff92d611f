/** Inputs are Latin-1 strings, so that one character is one byte. */
export interface Grammar {
  samples: string[];
  /** Pieces that mean something to the parser. */
  tokens: string[];
}

const AWKWARD = [
  '\0',
  '\r',
  '\n',
  '\r\n',
  '\t',
  ' ',
  '\x7f',
  '\x80',
  '\xff',
  '\xc2\x85',
  '\xe2\x80\xa8',
  '\xf0\x9f\x98\x80',
];

/** Makes the same inputs for the same seed. */
export class Mutator {
  constructor(
    private readonly grammar: Grammar,
    private state: number,
  ) {}

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick<T>(choices: T[]): T {
    return choices[this.below(choices.length)];
  }

  tokens(count: number): string {
    return Array.from({ length: count }, () => this.pick(this.below(8) ? this.grammar.tokens : AWKWARD)).join('');
  }

  /** A soup of tokens, or a sample with a few changes. */
  next(): string {
    if (this.below(4) === 0) return this.tokens(1 + this.below(16));
    let text = this.pick(this.grammar.samples);
    for (let changes = 1 + this.below(4); changes > 0; changes--) {
      const start = this.below(text.length + 1);
      const end = start + this.below(2) * this.below(12);
      text = text.slice(0, start) + this.#replacement(text.slice(start, end)) + (this.below(20) ? text.slice(end) : '');
    }
    return text;
  }

  #replacement(old: string): string {
    const kind = this.below(6);
    if (kind === 0) return old.repeat(this.below(40));
    return kind === 1 ? String.fromCharCode(this.below(256)) : this.tokens(this.below(3));
  }
}
