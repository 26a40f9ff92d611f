import { FOOTER, indexEntries, readBlock, readFooter, type Extent, type ReadBytes } from '../format/table-layout.js';
import { bloomMayHave } from './bloom.js';
import { findEntry, type Entry } from './find-entry.js';
import { GroupIndex, type Group, type PlacedBlock } from './group-index.js';
import type { SoughtKey } from './sought-key.js';
import { placeFilters, readFilters, type FilterSums } from './table-filters.js';

const MOST_HELD_BYTES = 128 << 10;
/** About what the objects take that describe a block. */
const BYTES_PER_BLOCK = 400;

interface OpenGroup {
  blocks: PlacedBlock[];
  filters: Buffer[];
  contents: (Buffer | undefined)[];
  /** The index led to this group for both of these keys, so it would for any between them. */
  lowest: string;
  highest: string;
}

/**
 * Finds keys in one table. The index leads to a group of blocks, and their filters to the block. It keeps what it
 * read last, since the keys of a page lie together.
 */
export class TableFile {
  readonly filterSums: FilterSums;
  readonly #index: GroupIndex;
  readonly #open = new Map<number, OpenGroup>();
  #last: OpenGroup | undefined;
  #heldBytes = 0;

  /** The sums of an earlier opening with the same size of groups spare it reading all filters. */
  constructor(
    private readonly read: ReadBytes,
    size: number,
    blocksPerGroup: number,
    filterSums?: FilterSums,
  ) {
    const { filterIndex, dataIndex } = readFooter(read(size - FOOTER, FOOTER));
    const [filters] = indexEntries(readBlock(read, filterIndex));
    if (filters === undefined) throw new Error('has no filters');
    const index = readBlock(read, dataIndex);
    const [groups, sums] = placeFilters(read, filters.extent, (of) => groupsOf(index, of, blocksPerGroup), filterSums);
    this.filterSums = sums;
    this.#index = new GroupIndex(groups);
  }

  get indexBytes(): number {
    return this.#index.byteLength + this.filterSums.groups.byteLength;
  }

  /** The newest entry for the key. */
  find(key: SoughtKey): Entry | undefined {
    if (this.#heldBytes > MOST_HELD_BYTES) this.forgetBlocks();
    const group = this.#groupFor(key);
    if (group === undefined) return undefined;
    for (let at = 0; at < group.filters.length; at++) {
      if (!bloomMayHave(group.filters[at]!, key.hash)) continue;
      const entry = findEntry(this.#contentOf(group, at), key.bytes);
      if (entry !== undefined) return entry.isExact ? entry : undefined;
    }
    return undefined;
  }

  forgetBlocks(): void {
    this.#open.clear();
    this.#last = undefined;
    this.#heldBytes = 0;
  }

  #groupFor({ bytes, text }: SoughtKey): OpenGroup | undefined {
    const last = this.#last;
    if (last !== undefined && last.lowest <= text && text <= last.highest) return last;
    const found = this.#index.find(bytes);
    if (found === undefined) return undefined;
    const group = this.#open.get(found.number) ?? this.#openGroup(found.number, found.blocks(), text);
    if (text < group.lowest) group.lowest = text;
    if (text > group.highest) group.highest = text;
    return (this.#last = group);
  }

  #openGroup(number: number, blocks: PlacedBlock[], key: string): OpenGroup {
    const filters = readFilters(this.read, blocks, this.filterSums.groups[number]!);
    const group = { blocks, filters, contents: [], lowest: key, highest: key };
    this.#open.set(number, group);
    for (const { length } of filters) this.#heldBytes += BYTES_PER_BLOCK + length;
    return group;
  }

  #contentOf(group: OpenGroup, at: number): Buffer {
    const known = group.contents[at];
    if (known) return known;
    const content = (group.contents[at] = readBlock(this.read, group.blocks[at]!.data));
    this.#heldBytes += content.length;
    return content;
  }
}

function groupsOf(dataIndex: Buffer, filterOf: (block: Extent) => Extent, size: number): Group[] {
  const groups: Group[] = [];
  let count = 0;
  for (const { key, extent } of indexEntries(dataIndex)) {
    const group = (groups[Math.floor(count++ / size)] ??= { lastKey: key, blocks: [] });
    group.lastKey = key;
    group.blocks.push({ data: extent, filter: filterOf(extent) });
  }
  return groups;
}
