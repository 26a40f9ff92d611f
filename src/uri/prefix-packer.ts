import { PackedPrefixes } from './packed-prefixes.js';

/** Collects prefixes in any order, outside the JavaScript heap, and packs them. */
export class PrefixPacker {
  private bytes = Buffer.allocUnsafeSlow(1 << 12);
  private starts = new Uint32Array(1 << 8);
  private count = 0;

  add(prefix: string): void {
    const start = this.reserve(prefix.length);
    const { bytes } = this;
    for (let at = 0; at < prefix.length; at++) bytes[start + at] = prefix.charCodeAt(at);
  }

  addAll(packed: PackedPrefixes): void {
    for (let index = 0; index < packed.size; index++) {
      const end = packed.starts[index + 1]!;
      let from = packed.starts[index]!;
      let to = this.reserve(end - from);
      while (from < end) this.bytes[to++] = packed.bytes[from++]!;
    }
  }

  /** Sorts the prefixes and leaves out each that starts with another. */
  pack(): PackedPrefixes {
    const { bytes, starts } = this;
    const order = this.sortedOrder();
    let size = 0;
    let byteLength = 0;
    for (const entry of order) {
      if (size > 0 && this.startsWith(entry, order[size - 1]!)) continue;
      order[size++] = entry;
      byteLength += starts[entry + 1]! - starts[entry]!;
    }
    const packed = PackedPrefixes.allocate(size, byteLength);
    let to = 0;
    for (let index = 0; index < size; index++) {
      const entry = order[index]!;
      for (let from = starts[entry]!; from < starts[entry + 1]!; from++) packed.bytes[to++] = bytes[from]!;
      packed.starts[index + 1] = to;
    }
    return packed;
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

  /** Three-way radix quicksort, which does not compare the long common beginnings of SURTs again and again. */
  private sortedOrder(): Uint32Array {
    const order = new Uint32Array(this.count).map((_, index) => index);
    const pending = [0, this.count, 0];
    while (pending.length > 0) {
      let depth = pending.pop()!;
      let end = pending.pop()!;
      let start = pending.pop()!;
      while (end - start > 1) {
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
    return order;
  }
}
