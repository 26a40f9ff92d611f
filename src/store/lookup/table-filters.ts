import { crc32 } from 'node:zlib';
import { checkedBlock, TableDamage, type Extent, type ReadBytes } from '../format/table-layout.js';

/** The Bloom filters of one table. Each is read alone, but the file has a checksum only for all of them together. */
export class TableFilters {
  readonly #start: number;
  /** Where each filter starts and the last one ends, then the power of two of the bytes that each covers. */
  readonly #offsets: Buffer;
  /** Part of each filter's own checksum. A damaged filter would say of a stored key that it is absent. */
  readonly #sums: Uint16Array | undefined;

  constructor(
    private readonly read: ReadBytes,
    { start, length }: Extent,
    checks: boolean,
  ) {
    const whole = checks ? checkedBlock(read, { start, length }) : undefined;
    const part: ReadBytes = whole
      ? (at, count) => whole.subarray(at, at + count)
      : (at, count) => read(start + at, count);
    const offsetsStart = part(length - 5, 4).readUInt32LE();
    this.#start = start;
    this.#offsets = Buffer.from(part(offsetsStart, length - offsetsStart));
    const count = (this.#offsets.length - 5) / 4;
    this.#sums = whole && Uint16Array.from({ length: count }, (_, index) => crc32(part(...this.#placeOf(index))));
  }

  get bytesHeld(): number {
    return this.#offsets.length + (this.#sums?.byteLength ?? 0);
  }

  of(block: Extent): Buffer {
    const index = Math.floor(block.start / 2 ** this.#offsets.at(-1)!);
    const [at, length] = this.#placeOf(index);
    const filter = this.read(this.#start + at, length);
    if (this.#sums && this.#sums[index] !== (crc32(filter) & 0xffff)) {
      throw new TableDamage(`has a bad filter at byte ${this.#start + at}`);
    }
    return filter;
  }

  #placeOf(index: number): [at: number, length: number] {
    const at = this.#offsets.readUInt32LE(4 * index);
    return [at, this.#offsets.readUInt32LE(4 * index + 4) - at];
  }
}
