import type { PackedPrefixes } from './packed-prefixes.js';

/** Walks several sorted runs as one, and leaves out each prefix that starts with another. It allocates nothing. */
export class PrefixCursor {
  /** The current prefix lies in these, from `start` to `end`. */
  bytes: Buffer = Buffer.alloc(0);
  start = 0;
  end = 0;
  private hasBegun = false;
  private readonly heads: Head[];

  constructor(runs: readonly PackedPrefixes[]) {
    this.heads = runs.filter((run) => run.size > 0).map((run) => ({ run, index: 0 }));
  }

  /** False after the last prefix. */
  advance(): boolean {
    const { heads } = this;
    while (heads.length > 0) {
      let first = heads[0]!;
      for (let at = 1; at < heads.length; at++) if (sortsBefore(heads[at]!, first)) first = heads[at]!;
      const { bytes, starts, size } = first.run;
      const start = starts[first.index]!;
      const end = starts[++first.index]!;
      if (first.index === size) heads.splice(heads.indexOf(first), 1);
      if (this.hasBegun && this.covers(bytes, start, end)) continue;
      this.hasBegun = true;
      this.bytes = bytes;
      this.start = start;
      this.end = end;
      return true;
    }
    return false;
  }

  private covers(bytes: Buffer, start: number, end: number): boolean {
    const length = this.end - this.start;
    if (length > end - start) return false;
    // Neighbours in sorted order differ near their ends.
    for (let at = length - 1; at >= 0; at--) if (bytes[start + at] !== this.bytes[this.start + at]) return false;
    return true;
  }
}

interface Head {
  readonly run: PackedPrefixes;
  index: number;
}

function sortsBefore(one: Head, other: Head): boolean {
  const { bytes, starts } = one.run;
  const { bytes: otherBytes, starts: otherStarts } = other.run;
  const end = starts[one.index + 1]!;
  const otherEnd = otherStarts[other.index + 1]!;
  let at = starts[one.index]!;
  let otherAt = otherStarts[other.index]!;
  for (; at < end && otherAt < otherEnd; at++, otherAt++) {
    if (bytes[at] !== otherBytes[otherAt]) return bytes[at]! < otherBytes[otherAt]!;
  }
  return otherAt < otherEnd;
}
