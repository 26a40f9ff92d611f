/** Measures stretches of a text in code points, which is what the length limits of Java's patterns count. */
export class CodePoints {
  private pairStarts: number[] | undefined = undefined;

  constructor(private readonly text: string) {}

  atMost(limit: number, start: number, end: number): boolean {
    const units = end - start;
    if (units <= limit || units > 2 * limit) return units <= limit;
    return units - (this.pairsBefore(end - 1) - this.pairsBefore(start)) <= limit;
  }

  private pairsBefore(position: number): number {
    const starts = (this.pairStarts ??= Array.from(
      this.text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g),
      (pair) => pair.index,
    ));
    let low = 0;
    for (let high = starts.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (starts[middle]! < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
