// A table's Bloom filters lie in one block. Their offsets follow, and the power of two of the data bytes that each covers.
import { crc32 } from 'node:zlib';
import { checkedBlock, TableDamage, type Extent, type ReadBytes } from '../format/table-layout.js';
import type { Group, PlacedBlock } from './group-index.js';

/** The file has one checksum for all filters, but their parts are read alone. A damaged one would hide a stored key. */
export interface FilterSums {
  offsets: Extent & { sum: number };
  groups: Uint32Array;
}

type MakeGroups = (filterOf: (block: Extent) => Extent) => Group[];

/** Reads and checks all filters, unless the sums of an earlier call with the same groups are given. */
export function placeFilters(
  read: ReadBytes,
  filters: Extent,
  makeGroups: MakeGroups,
  sums?: FilterSums,
): [Group[], FilterSums] {
  if (sums) return [makeGroups(placesBy(readChecked(read, sums.offsets, sums.offsets.sum), filters)), sums];
  const whole = checkedBlock(read, filters);
  const offsetsStart = whole.readUInt32LE(filters.length - 5);
  const offsets = whole.subarray(offsetsStart, filters.length);
  const groups = makeGroups(placesBy(offsets, filters));
  const sumOf = ({ blocks }: Group): number => {
    const { start, length } = filtersOf(blocks);
    return crc32(whole.subarray(start - filters.start, start - filters.start + length));
  };
  const place = { start: filters.start + offsetsStart, length: offsets.length };
  return [groups, { offsets: { ...place, sum: crc32(offsets) }, groups: Uint32Array.from(groups, sumOf) }];
}

/** One for each block. */
export function readFilters(read: ReadBytes, blocks: readonly PlacedBlock[], sum: number): Buffer[] {
  const bytes = readChecked(read, filtersOf(blocks), sum);
  const first = blocks[0]!.filter.start;
  return blocks.map(({ filter: { start, length } }) => bytes.subarray(start - first, start - first + length));
}

function placesBy(offsets: Buffer, filters: Extent): (block: Extent) => Extent {
  const covered = 2 ** offsets.at(-1)!;
  return (block) => {
    const at = 4 * Math.floor(block.start / covered);
    const from = offsets.readUInt32LE(at);
    return { start: filters.start + from, length: offsets.readUInt32LE(at + 4) - from };
  };
}

function filtersOf(blocks: readonly PlacedBlock[]): Extent {
  const [first, last] = [blocks[0]!.filter, blocks.at(-1)!.filter];
  return { start: first.start, length: last.start + last.length - first.start };
}

function readChecked(read: ReadBytes, { start, length }: Extent, sum: number): Buffer {
  const bytes = read(start, length);
  if (crc32(bytes) !== sum) throw new TableDamage(`has a bad filter at byte ${start}`);
  return bytes;
}
