import { ByteReader } from '../format/byte-reader.js';
import { extentsIn, FOOTER, readExtent, readFooter, unpackBlock, type Extent } from '../format/table-layout.js';
import { bloomMayHave } from './bloom.js';
import { findEntry, type Entry } from './find-entry.js';

export type ReadBytes = (start: number, length: number) => Buffer;

/** Finds keys in one table. It keeps the indexes, and the last filter and block, since the keys of a page lie together. */
export class TableFile {
  readonly #dataIndex: Buffer;
  readonly #filtersStart: number;
  /** Where each filter starts and the last one ends, then the power of two of the bytes that each covers. */
  readonly #filterOffsets: Buffer;
  #last: { start: number; filter: Buffer; block?: Buffer } | undefined;

  constructor(
    private readonly read: ReadBytes,
    size: number,
  ) {
    const { filterIndex, dataIndex } = readFooter(read(size - FOOTER, FOOTER));
    this.#dataIndex = this.#block(dataIndex);
    const [filters] = extentsIn(this.#block(filterIndex));
    if (filters === undefined) throw new Error('has no filters');
    const offsets = read(filters.start + filters.length - 5, 4).readUInt32LE();
    this.#filtersStart = filters.start;
    this.#filterOffsets = read(filters.start + offsets, filters.length - offsets);
  }

  get indexBytes(): number {
    return this.#dataIndex.length + this.#filterOffsets.length;
  }

  /** The newest entry for the key. */
  find(key: Buffer, hash: number): Entry | undefined {
    const indexed = findEntry(this.#dataIndex, key);
    if (indexed === undefined) return undefined;
    const extent = readExtent(new ByteReader(indexed.value));
    if (this.#last?.start !== extent.start) this.#last = { start: extent.start, filter: this.#filterOf(extent) };
    if (!bloomMayHave(this.#last.filter, hash)) return undefined;
    const entry = findEntry((this.#last.block ??= this.#block(extent)), key);
    return entry?.isExact ? entry : undefined;
  }

  #block({ start, length }: Extent): Buffer {
    return unpackBlock(this.read(start, length + 1));
  }

  #filterOf(block: Extent): Buffer {
    const offsets = this.#filterOffsets;
    const at = 4 * Math.floor(block.start / 2 ** offsets[offsets.length - 1]!);
    const start = offsets.readUInt32LE(at);
    return this.read(this.#filtersStart + start, offsets.readUInt32LE(at + 4) - start);
  }
}
