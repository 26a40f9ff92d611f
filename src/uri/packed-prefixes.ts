const WORD = Uint32Array.BYTES_PER_ELEMENT;

/**
 * Sorted prefixes, none of which starts with another, in one block of memory that threads can share. It holds their
 * number, then where each starts, then their bytes. Strings here have one character for each byte.
 */
export class PackedPrefixes {
  static readonly empty = PackedPrefixes.allocate(0, 0);

  readonly size: number;
  readonly starts: Uint32Array;
  readonly bytes: Buffer;
  /** The links of a page mostly fall under one prefix. */
  private lastFound = 0;

  constructor(readonly memory: SharedArrayBuffer) {
    this.size = new Uint32Array(memory, 0, 1)[0]!;
    this.starts = new Uint32Array(memory, WORD, this.size + 1);
    this.bytes = Buffer.from(memory, WORD * (this.size + 2));
  }

  static allocate(size: number, byteLength: number): PackedPrefixes {
    const memory = new SharedArrayBuffer(WORD * (size + 2) + byteLength);
    new Uint32Array(memory, 0, 1)[0] = size;
    return new PackedPrefixes(memory);
  }

  containsPrefixOf(text: string): boolean {
    const { bytes, starts } = this;
    let low = 0;
    let high = this.size;
    // What the text shares with the prefixes at both bounds, it shares with all between them.
    let sameAsLow = 0;
    let sameAsHigh = 0;
    for (let middle = this.lastFound; low < high; middle = (low + high) >>> 1) {
      const start = starts[middle]!;
      const length = starts[middle + 1]! - start;
      const comparable = Math.min(length, text.length);
      let same = Math.min(sameAsLow, sameAsHigh);
      while (same < comparable && bytes[start + same] === text.charCodeAt(same)) same++;
      if (same === length) {
        this.lastFound = middle;
        return true;
      }
      if (same < comparable && bytes[start + same]! < text.charCodeAt(same)) {
        low = middle + 1;
        sameAsLow = same;
      } else {
        high = middle;
        sameAsHigh = same;
      }
    }
    return false;
  }

  at(index: number): string {
    return this.bytes.toString('latin1', this.starts[index], this.starts[index + 1]);
  }
}
