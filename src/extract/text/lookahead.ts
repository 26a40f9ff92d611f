/** Finds the next match of a pattern and remembers it, so that asking from many places costs one pass in all. */
export class Lookahead {
  private searchedFrom = 0;
  private found = -1;

  /** The pattern must be global. */
  constructor(
    private readonly text: string,
    private readonly pattern: RegExp,
  ) {}

  /** Infinity if there is none. */
  from(start: number): number {
    if (start > this.found || start < this.searchedFrom) {
      this.searchedFrom = this.pattern.lastIndex = start;
      this.found = this.pattern.exec(this.text)?.index ?? Infinity;
    }
    return this.found;
  }
}
