// A LevelDB table file is a run of blocks: the entries, a Bloom filter for each block of them, and two indexes.
import { snappyUncompressor } from 'hysnappy';
import { ByteReader } from './byte-reader.js';
import { maskedCrc32c } from './masked-crc32c.js';

export const FOOTER = 48;
/** A stored key ends in a byte that is 0 for a deletion, and the number of the change. */
export const KEY_TAIL = 8;
const MAGIC = 0xdb4775248b80fb57n;
const SNAPPY = 1;

/** A byte that names its compression follows each block, and then a checksum. */
export const BLOCK_TAIL = 5;

/** Gives fewer bytes at the end of the file. */
export type ReadBytes = (start: number, length: number) => Buffer;

/** Its message goes on from the file's name. */
export class TableDamage extends Error {}

/** Where a block lies. */
export interface Extent {
  start: number;
  length: number;
}

const readExtent = (reader: ByteReader): Extent => ({ start: reader.varint(), length: reader.varint() });

export function readFooter(footer: Buffer): { filterIndex: Extent; dataIndex: Extent } {
  if (footer.length < FOOTER || footer.readBigUInt64LE(FOOTER - 8) !== MAGIC) throw new TableDamage('has a bad footer');
  const reader = new ByteReader(footer);
  return { filterIndex: readExtent(reader), dataIndex: readExtent(reader) };
}

/** A block as it is stored, with its tail. */
export function checkedBlock(read: ReadBytes, { start, length }: Extent): Buffer {
  const stored = read(start, length + BLOCK_TAIL);
  if (stored.length < length + BLOCK_TAIL || maskedCrc32c(stored, 0, length + 1) !== stored.readUInt32LE(length + 1)) {
    throw new TableDamage(`has a bad block at byte ${start}`);
  }
  return stored;
}

let unsnappy: ReturnType<typeof snappyUncompressor> | undefined;

export function readBlock(read: ReadBytes, extent: Extent): Buffer {
  const stored = checkedBlock(read, extent);
  const content = stored.subarray(0, extent.length);
  if (stored[extent.length] !== SNAPPY) return content;
  const { buffer, byteOffset, length } = (unsnappy ??= snappyUncompressor())(content, new ByteReader(content).varint());
  return Buffer.from(buffer, byteOffset, length);
}

/** Where a block's entries end. The offsets of those that hold their whole key follow, and then their count. */
export const restartsOffset = (block: Buffer): number => block.length - 4 * (block.readUInt32LE(block.length - 4) + 1);

/** Each entry of an index holds its whole key. */
export function* indexEntries(index: Buffer): Generator<{ key: Buffer; extent: Extent }> {
  for (const entries = new ByteReader(index.subarray(0, restartsOffset(index))); entries.hasMore;) {
    const [, keyLength] = [entries.varint(), entries.varint(), entries.varint()];
    yield { key: entries.take(keyLength), extent: readExtent(entries) };
  }
}
