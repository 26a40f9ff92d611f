import { asBytes } from './byte-strings.js';
import { PackedPrefixWriter } from './packed-prefix-writer.js';
import type { PackedPrefixes } from './packed-prefixes.js';

const COMPARISONS_PER_PAUSE = 1 << 20;
const PREFIXES_PER_PAUSE = 1 << 16;

/** Collects prefixes in any order, outside the JavaScript heap, and packs them. */
export class PrefixPacker {
  private bytes = Buffer.allocUnsafeSlow(1 << 12);
  private starts = new Uint32Array(1 << 8);
  private count = 0;

  add(prefix: string): void {
    const text = asBytes(prefix);
    const start = this.reserve(text.length);
    const { bytes } = this;
    for (let at = 0; at < text.length; at++) bytes[start + at] = text.charCodeAt(at);
  }

  /** Sorts the prefixes and leaves out each that starts with another. If they are many, it awaits `pause` often. */
  async pack(pause: () => Promise<unknown>): Promise<PackedPrefixes> {
    const { bytes, starts, count } = this;
    const order = new Uint32Array(count).map((_, index) => index);
    const unsorted = [0, count, 0];
    while (!this.sortFurther(order, unsorted)) await pause();
    let size = 0;
    let byteLength = 0;
    for (let index = 0; index < count; index++) {
      if ((index + 1) % PREFIXES_PER_PAUSE === 0) await pause();
      const entry = order[index]!;
      if (size > 0 && this.startsWith(entry, order[size - 1]!)) continue;
      order[size++] = entry;
      byteLength += starts[entry + 1]! - starts[entry]!;
    }
    const writer = new PackedPrefixWriter(size, byteLength);
    for (let index = 0; index < size; index++) {
      if ((index + 1) % PREFIXES_PER_PAUSE === 0) await pause();
      const entry = order[index]!;
      writer.append(bytes, starts[entry]!, starts[entry + 1]!);
    }
    return writer.finish();
  }

  private reserve(length: number): number {
    const start = this.starts[this.count]!;
    if (start + length > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * (start + length));
      this.bytes.copy(larger, 0, 0, start);
      this.bytes = larger;
    }
    if (++this.count === this.starts.length) {
      const larger = new Uint32Array(2 * this.count);
      larger.set(this.starts);
      this.starts = larger;
    }
    this.starts[this.count] = start + length;
    return start;
  }

  /** -1 past the entry's end. */
  private byteAt(entry: number, depth: number): number {
    const position = this.starts[entry]! + depth;
    return position < this.starts[entry + 1]! ? this.bytes[position]! : -1;
  }

  private startsWith(entry: number, prefix: number): boolean {
    for (let depth = this.starts[prefix + 1]! - this.starts[prefix]! - 1; depth >= 0; depth--) {
      if (this.byteAt(entry, depth) !== this.byteAt(prefix, depth)) return false;
    }
    return true;
  }

  /**
   * Three-way radix quicksort, which does not compare the long common beginnings of SURTs again and again.
   * `pending` holds the start, end and depth of each range that is left. Returns whether all are sorted.
   */
  private sortFurther(order: Uint32Array, pending: number[]): boolean {
    let comparisons = 0;
    while (pending.length > 0) {
      let depth = pending.pop()!;
      let end = pending.pop()!;
      let start = pending.pop()!;
      while (end - start > 1) {
        if (comparisons > COMPARISONS_PER_PAUSE) {
          pending.push(start, end, depth);
          return false;
        }
        comparisons += end - start;
        const pivot = this.byteAt(order[start + Math.floor(Math.random() * (end - start))]!, depth);
        let equalStart = start;
        let equalEnd = end;
        for (let index = start; index < equalEnd;) {
          const entry = order[index]!;
          const byte = this.byteAt(entry, depth);
          if (byte < pivot) {
            order[index++] = order[equalStart]!;
            order[equalStart++] = entry;
          } else if (byte > pivot) {
            order[index] = order[--equalEnd]!;
            order[equalEnd] = entry;
          } else {
            index++;
          }
        }
        if (equalStart - start > 1) pending.push(start, equalStart, depth);
        if (end - equalEnd > 1) pending.push(equalEnd, end, depth);
        if (pivot < 0) break;
        start = equalStart;
        end = equalEnd;
        depth++;
      }
    }
    return true;
  }
}
