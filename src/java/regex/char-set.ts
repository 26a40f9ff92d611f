export type Range = readonly [first: number, last: number];

export const LAST_CODE_POINT = 0x10ffff;

/** A set of code points, as sorted ranges that do not touch. */
export class CharSet {
  private constructor(readonly ranges: readonly Range[]) {}

  static of(ranges: readonly Range[]): CharSet {
    const merged: [number, number][] = [];
    for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
      const previous = merged.at(-1);
      if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
      else merged.push([first, last]);
    }
    return new CharSet(merged);
  }

  /** From the inside of a simple character class, such as `a-z_`. */
  static listed(members: string): CharSet {
    const parts = [...members.matchAll(/(.)(?:-(.))?/gsu)];
    return CharSet.of(parts.map(([, first, last]) => [first!.codePointAt(0)!, (last ?? first!).codePointAt(0)!]));
  }

  union(other: CharSet): CharSet {
    return CharSet.of([...this.ranges, ...other.ranges]);
  }

  intersection(other: CharSet): CharSet {
    return this.complement().union(other.complement()).complement();
  }

  overlaps({ ranges }: CharSet): boolean {
    for (let i = 0, j = 0; i < this.ranges.length && j < ranges.length;) {
      if (this.ranges[i]![1] < ranges[j]![0]) i++;
      else if (ranges[j]![1] < this.ranges[i]![0]) j++;
      else return true;
    }
    return false;
  }

  complement(): CharSet {
    const gaps: Range[] = [];
    let next = 0;
    for (const [first, last] of this.ranges) {
      if (first > next) gaps.push([next, first - 1]);
      next = last + 1;
    }
    if (next <= LAST_CODE_POINT) gaps.push([next, LAST_CODE_POINT]);
    return new CharSet(gaps);
  }

  has(codePoint: number): boolean {
    let low = 0;
    let high = this.ranges.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const range = this.ranges[middle]!;
      if (codePoint < range[0]) high = middle;
      else if (codePoint > range[1]) low = middle + 1;
      else return true;
    }
    return false;
  }
}
