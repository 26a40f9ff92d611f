import { detached } from './detached.js';
import { PackedPrefixes } from './packed-prefixes.js';
import { PrefixPacker } from './prefix-packer.js';

const MAX_RECENT = 4096;
const NON_ASCII = /[^\0-\x7f]/;

function asBytes(text: string): string {
  return NON_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
}

function fromBytes(bytes: string): string {
  return NON_ASCII.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
}

/**
 * A set of SURT prefixes, in which a shorter prefix replaces the longer ones that it covers.
 * The bulk lives once for all threads. Each thread keeps what was added after `share()`: the latest as strings, the
 * rest packed. A long run of additions is sorted only when the set is next read.
 */
export class SurtPrefixSet {
  private shared = PackedPrefixes.empty;
  private own = PackedPrefixes.empty;
  private recent: string[] = [];
  private unsorted: PrefixPacker | undefined;

  /** A set over the memory that `share()` returned on another thread. */
  static adopt(memory: SharedArrayBuffer): SurtPrefixSet {
    const set = new SurtPrefixSet();
    set.shared = new PackedPrefixes(memory);
    return set;
  }

  get isEmpty(): boolean {
    return this.shared.size + this.own.size + this.recent.length === 0;
  }

  add(prefix: string): void {
    const bytes = asBytes(prefix);
    if (this.unsorted) this.unsorted.add(bytes);
    else if (!this.covers(bytes)) this.addRecent(detached(bytes));
  }

  containsPrefixOf(surt: string): boolean {
    if (this.unsorted) this.own = this.packUnshared(PackedPrefixes.empty);
    return this.covers(asBytes(surt));
  }

  /** Packs the whole set into memory that can be posted to other threads. Later additions do not change it. */
  share(): SharedArrayBuffer {
    if (this.unsorted || this.recent.length > 0 || this.own.size > 0) {
      this.shared = this.packUnshared(this.shared);
      this.own = PackedPrefixes.empty;
    }
    return this.shared.memory;
  }

  /** The prefixes in sorted order, as Heritrix dumps them. */
  *[Symbol.iterator](): Generator<string> {
    this.share();
    const { shared } = this;
    for (let index = 0; index < shared.size; index++) yield fromBytes(shared.at(index));
  }

  private covers(bytes: string): boolean {
    if (this.shared.containsPrefixOf(bytes) || this.own.containsPrefixOf(bytes)) return true;
    const position = this.recentUpTo(bytes);
    return position > 0 && bytes.startsWith(this.recent[position - 1]!);
  }

  /** How many recent prefixes sort no later than `bytes`. */
  private recentUpTo(bytes: string): number {
    let low = 0;
    let high = this.recent.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.recent[middle]! <= bytes) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private addRecent(bytes: string): void {
    const start = this.recentUpTo(bytes);
    let end = start;
    while (this.recent[end]?.startsWith(bytes)) end++;
    this.recent.splice(start, end - start, bytes);
    if (this.recent.length > MAX_RECENT) this.unsorted = new PrefixPacker();
  }

  private packUnshared(together: PackedPrefixes): PackedPrefixes {
    const packer = this.unsorted ?? new PrefixPacker();
    for (const prefix of this.recent) packer.add(prefix);
    packer.addAll(this.own);
    packer.addAll(together);
    this.recent = [];
    this.unsorted = undefined;
    return packer.pack();
  }
}
