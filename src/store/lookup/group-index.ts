import { ByteReader } from '../format/byte-reader.js';
import { BLOCK_TAIL, type Extent } from '../format/table-layout.js';
import { findEntry } from './find-entry.js';

const MOST_NUMBER_BYTES = 6;

export interface PlacedBlock {
  data: Extent;
  /** Small blocks share one. */
  filter: Extent;
}

/** Blocks that follow each other in a table, as their filters do. */
export interface Group {
  /** As LevelDB's index has it for the last block. */
  lastKey: Buffer;
  blocks: PlacedBlock[];
}

/**
 * An index of a table's blocks that keeps only one key for each group. It has the form of a table's own index, and
 * about four bytes for each block that has no key.
 */
export class GroupIndex {
  readonly #bytes: Buffer;

  constructor(groups: readonly Group[]) {
    this.#bytes = writeIndex(groups);
  }

  get byteLength(): number {
    return this.#bytes.length;
  }

  /** The only group in which the key's newest entry can be. */
  find(key: Buffer): { number: number; blocks(): PlacedBlock[] } | undefined {
    const entry = findEntry(this.#bytes, key);
    if (entry === undefined) return undefined;
    const reader = new ByteReader(entry.value);
    return { number: reader.varint(), blocks: () => readBlocks(reader) };
  }
}

function writeIndex(groups: readonly Group[]): Buffer {
  const mostBytesOf = ({ lastKey, blocks }: Group) => lastKey.length + MOST_NUMBER_BYTES * (7 + 2 * blocks.length);
  const bytes = Buffer.allocUnsafe(groups.reduce((sum, group) => sum + mostBytesOf(group), 4));
  let at = 0;
  const varint = (number: number): void => {
    for (; number >= 128; number = Math.floor(number / 128)) bytes[at++] = (number % 128) + 128;
    bytes[at++] = number;
  };
  const restarts = groups.map(({ lastKey, blocks }, number) => {
    const restart = at;
    const value = [number, blocks[0]!.data.start, blocks[0]!.filter.start];
    // A filter of no length stands for that of the block before.
    blocks.forEach(({ data, filter }, place) => {
      value.push(data.length, filter.start === blocks[place - 1]?.filter.start ? 0 : filter.length);
    });
    [0, lastKey.length, value.reduce((sum, each) => sum + varintBytes(each), 0)].forEach(varint);
    at += lastKey.copy(bytes, at);
    value.forEach(varint);
    return restart;
  });
  for (const number of [...restarts, groups.length]) at = bytes.writeUInt32LE(number, at);
  return Buffer.from(bytes.subarray(0, at));
}

const varintBytes = (number: number): number => (number < 128 ? 1 : 1 + varintBytes(number / 128));

function readBlocks(reader: ByteReader): PlacedBlock[] {
  const blocks: PlacedBlock[] = [];
  let start = reader.varint();
  let filter = { start: reader.varint(), length: 0 };
  while (reader.hasMore) {
    const data = { start, length: reader.varint() };
    const length = reader.varint();
    if (length > 0) filter = { start: filter.start + filter.length, length };
    blocks.push({ data, filter });
    start += data.length + BLOCK_TAIL;
  }
  return blocks;
}
