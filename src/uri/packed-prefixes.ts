const WORD = Uint32Array.BYTES_PER_ELEMENT;

/**
 * Sorted prefixes, none of which starts with another, in one block of memory that threads can share. It holds their
 * number, then where in the block each starts, then their bytes.
 */
export class PackedPrefixes {
  readonly size: number;
  readonly starts: Uint32Array;
  readonly bytes: Buffer;
  /** The links of a page mostly fall under one prefix. */
  private lastFound = 0;

  constructor(readonly memory: SharedArrayBuffer) {
    this.size = new Uint32Array(memory, 0, 1)[0]!;
    this.starts = new Uint32Array(memory, WORD, this.size + 1);
    this.bytes = Buffer.from(memory);
  }

  get byteLength(): number {
    return this.starts[this.size]! - this.starts[0]!;
  }

  /** The text has one character for each byte. */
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

  *[Symbol.iterator](): Generator<string> {
    const { bytes, starts } = this;
    for (let index = 0; index < this.size; index++) yield bytes.toString('utf8', starts[index], starts[index + 1]);
  }
}
