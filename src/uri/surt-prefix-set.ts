import { asBytes } from './byte-strings.js';
import { detached } from './detached.js';
import { PackedPrefixWriter } from './packed-prefix-writer.js';
import { PackedPrefixes } from './packed-prefixes.js';
import { PrefixCursor } from './prefix-cursor.js';

/** A run is at least this many times the size of the next. More would copy more often; less would slow a lookup. */
const RUN_RATIO = 4;
const TEXT_CHUNK_BYTES = 1 << 18;
const LINE_FEED = 0x0a;

/**
 * A set of SURT prefixes, in which a shorter prefix replaces the longer ones that it covers.
 * The bulk lies in a few sorted runs, which never change and so can live once for all threads. The latest additions are
 * strings. Only runs of like size are merged, so a small addition leaves the large runs alone.
 */
export class SurtPrefixSet {
  /** So many prefixes can be added to an adopted set before it packs any into memory of its own. */
  static readonly MAX_RECENT = 4096;

  /** The largest first. */
  private runs: PackedPrefixes[] = [];
  private recent: string[] = [];

  /** A set over the memory that `share()` returned on another thread. */
  static adopt(memory: readonly SharedArrayBuffer[]): SurtPrefixSet {
    const set = new SurtPrefixSet();
    set.runs = memory.map((block) => new PackedPrefixes(block));
    return set;
  }

  get isEmpty(): boolean {
    return this.runs.length + this.recent.length === 0;
  }

  add(prefix: string): void {
    const bytes = asBytes(prefix);
    if (!this.covers(bytes)) this.addRecent(detached(bytes));
  }

  addAll(run: PackedPrefixes): void {
    if (run.size === 0) return;
    const merging = [run];
    for (let size = run.size, last; (last = this.runs.at(-1)) && last.size < RUN_RATIO * size; size += last.size) {
      merging.push(this.runs.pop()!);
    }
    this.runs.push(merging.length === 1 ? run : merge(merging));
  }

  containsPrefixOf(surt: string): boolean {
    return this.covers(asBytes(surt));
  }

  /** The whole set, as memory that can be posted to other threads. Later additions do not change it. */
  share(): SharedArrayBuffer[] {
    this.packRecent();
    return this.runs.map((run) => run.memory);
  }

  /** It is cheap, since both sets use the same runs. */
  copy(): SurtPrefixSet {
    const copy = new SurtPrefixSet();
    copy.runs = [...this.runs];
    copy.recent = [...this.recent];
    return copy;
  }

  /** The prefixes in sorted order, as Heritrix dumps them. */
  *[Symbol.iterator](): Generator<string> {
    for (const cursor = this.cursor(); cursor.advance();) yield cursor.bytes.toString('utf8', cursor.start, cursor.end);
  }

  /** The same as UTF-8 text, one prefix a line. A chunk is valid until the next is asked for. */
  *textChunks(): Generator<Buffer> {
    let chunk = Buffer.allocUnsafe(TEXT_CHUNK_BYTES);
    let length = 0;
    for (const cursor = this.cursor(); cursor.advance();) {
      const { bytes, start, end } = cursor;
      if (length + end - start >= chunk.length) {
        yield chunk.subarray(0, length);
        length = 0;
        if (end - start >= chunk.length) chunk = Buffer.allocUnsafe(end - start + 1);
      }
      for (let from = start; from < end; from++) chunk[length++] = bytes[from]!;
      chunk[length++] = LINE_FEED;
    }
    yield chunk.subarray(0, length);
  }

  private cursor(): PrefixCursor {
    return new PrefixCursor([...this.runs, packSorted(this.recent)]);
  }

  private covers(bytes: string): boolean {
    const { runs } = this;
    for (let index = 0; index < runs.length; index++) if (runs[index]!.containsPrefixOf(bytes)) return true;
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
    if (this.recent.length > SurtPrefixSet.MAX_RECENT) this.packRecent();
  }

  private packRecent(): void {
    this.addAll(packSorted(this.recent));
    this.recent = [];
  }
}

function packSorted(prefixes: readonly string[]): PackedPrefixes {
  const bytes = Buffer.from(prefixes.join(''), 'latin1');
  const writer = new PackedPrefixWriter(prefixes.length, bytes.length);
  let start = 0;
  for (const { length } of prefixes) writer.append(bytes, start, (start += length));
  return writer.finish();
}

function merge(runs: readonly PackedPrefixes[]): PackedPrefixes {
  const writer = new PackedPrefixWriter(
    runs.reduce((sum, run) => sum + run.size, 0),
    runs.reduce((sum, run) => sum + run.byteLength, 0),
  );
  for (const cursor = new PrefixCursor(runs); cursor.advance();) writer.append(cursor.bytes, cursor.start, cursor.end);
  return writer.finish();
}
