// A table's Bloom filters lie in one block. Their offsets follow, and the power of two of the data bytes that each covers.
import { crc32 } from 'node:zlib';
import { checkedBlock, TableDamage, type Extent, type ReadBytes } from '../format/table-layout.js';
import type { Group, PlacedBlock } from './group-index.js';

/** Gives a function that tells where in the file the filter of a block is. */
export function filterPlaces(read: ReadBytes, { start, length }: Extent): (block: Extent) => Extent {
  const offsetsStart = read(start + length - 5, 4).readUInt32LE();
  const offsets = read(start + offsetsStart, length - offsetsStart);
  const covered = 2 ** offsets.at(-1)!;
  return (block) => {
    const at = 4 * Math.floor(block.start / covered);
    const from = offsets.readUInt32LE(at);
    return { start: start + from, length: offsets.readUInt32LE(at + 4) - from };
  };
}

/** Reads all filters and checks them. Gives a way to read them from memory. */
export function checkedFilters(read: ReadBytes, filters: Extent): ReadBytes {
  const whole = checkedBlock(read, filters);
  return (start, length) => whole.subarray(start - filters.start, start - filters.start + length);
}

/** The file has one checksum for all filters, but a group's are read alone. A damaged one would hide a stored key. */
export const sumsOf = (read: ReadBytes, groups: readonly Group[]): Uint32Array =>
  Uint32Array.from(groups, ({ blocks }) => crc32(filterBytes(read, blocks)));

/** One for each block. */
export function readFilters(read: ReadBytes, blocks: readonly PlacedBlock[], sum: number): Buffer[] {
  const bytes = filterBytes(read, blocks);
  const first = blocks[0]!.filter.start;
  if (crc32(bytes) !== sum) throw new TableDamage(`has a bad filter at byte ${first}`);
  return blocks.map(({ filter: { start, length } }) => bytes.subarray(start - first, start - first + length));
}

function filterBytes(read: ReadBytes, blocks: readonly PlacedBlock[]): Buffer {
  const [first, last] = [blocks[0]!.filter, blocks.at(-1)!.filter];
  return read(first.start, last.start + last.length - first.start);
}
