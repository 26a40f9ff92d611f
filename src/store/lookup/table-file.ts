import { ByteReader } from '../format/byte-reader.js';
import {
  extentsIn,
  FOOTER,
  readExtent,
  readBlock,
  readFooter,
  type Extent,
  type ReadBytes,
} from '../format/table-layout.js';
import { bloomMayHave } from './bloom.js';
import { findEntry, type Entry } from './find-entry.js';
import type { SoughtKey } from './sought-key.js';
import { TableFilters } from './table-filters.js';

interface Block {
  extent: Extent;
  filter: Buffer;
  content: Buffer | undefined;
  /** The index led to this block for both of these keys, so it would for any between them. */
  lowest: string;
  highest: string;
}

/** Finds keys in one table. It keeps the indexes and the last block, since the keys of a page lie together. */
export class TableFile {
  readonly #dataIndex: Buffer;
  readonly #filters: TableFilters;
  #last: Block | undefined;

  constructor(
    private readonly read: ReadBytes,
    size: number,
    /** That takes reading all of them. */
    checksFilters: boolean,
  ) {
    const { filterIndex, dataIndex } = readFooter(read(size - FOOTER, FOOTER));
    this.#dataIndex = readBlock(read, dataIndex);
    const [filters] = extentsIn(readBlock(read, filterIndex));
    if (filters === undefined) throw new Error('has no filters');
    this.#filters = new TableFilters(read, filters, checksFilters);
  }

  get indexBytes(): number {
    return this.#dataIndex.length + this.#filters.bytesHeld;
  }

  /** The newest entry for the key. */
  find(key: SoughtKey): Entry | undefined {
    const block = this.#blockFor(key);
    if (block === undefined || !bloomMayHave(block.filter, key.hash)) return undefined;
    const entry = findEntry((block.content ??= readBlock(this.read, block.extent)), key.bytes);
    return entry?.isExact ? entry : undefined;
  }

  #blockFor({ bytes, text }: SoughtKey): Block | undefined {
    const last = this.#last;
    if (last !== undefined && last.lowest <= text && text <= last.highest) return last;
    const indexed = findEntry(this.#dataIndex, bytes);
    if (indexed === undefined) return undefined;
    const extent = readExtent(new ByteReader(indexed.value));
    if (last?.extent.start !== extent.start)
      return (this.#last = {
        extent,
        filter: this.#filters.of(extent),
        content: undefined,
        lowest: text,
        highest: text,
      });
    last[text < last.lowest ? 'lowest' : 'highest'] = text;
    return last;
  }
}
