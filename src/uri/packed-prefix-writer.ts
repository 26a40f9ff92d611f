import { PackedPrefixes } from './packed-prefixes.js';

const WORD = Uint32Array.BYTES_PER_ELEMENT;

/** Fills a block of `PackedPrefixes`. They must come sorted, and none may start with another. */
export class PackedPrefixWriter {
  private readonly memory: SharedArrayBuffer;
  private readonly starts: Uint32Array;
  private readonly bytes: Buffer;
  private size = 0;

  constructor(maxSize: number, maxByteLength: number) {
    const headLength = WORD * (maxSize + 2);
    this.memory = new SharedArrayBuffer(headLength + maxByteLength);
    this.starts = new Uint32Array(this.memory, WORD, maxSize + 1);
    this.bytes = Buffer.from(this.memory);
    this.starts[0] = headLength;
  }

  append(source: Buffer, start: number, end: number): void {
    const { bytes, starts } = this;
    let to = starts[this.size]!;
    for (let from = start; from < end; from++) bytes[to++] = source[from]!;
    starts[++this.size] = to;
  }

  finish(): PackedPrefixes {
    new Uint32Array(this.memory, 0, 1)[0] = this.size;
    return new PackedPrefixes(this.memory);
  }
}
