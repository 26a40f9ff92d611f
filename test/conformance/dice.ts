/** Choices that are the same for the same seed, on any machine. */
export class Dice {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 15), 0x85ebca6b) >>> 0;
    return Math.floor((mixed / 2 ** 32) * limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Up to `most` pieces, joined. */
  some(most: number, piece: () => string, between = ''): string {
    return Array.from({ length: this.below(most + 1) }, piece).join(between);
  }

  /** Now and then drops a character, or puts one of `noise` in. */
  spoil(text: string, noise: readonly string[], rarity = 4): string {
    const characters = [...text];
    while (this.oneIn(rarity))
      characters.splice(this.below(characters.length + 1), this.below(2), this.oneIn(4) ? '' : this.pick(noise));
    return characters.join('');
  }
}
