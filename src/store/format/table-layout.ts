// A LevelDB table file is a run of blocks: the entries, a Bloom filter for each block of them, and two indexes.
import { snappyUncompressor } from 'hysnappy';
import { ByteReader } from './byte-reader.js';

export const FOOTER = 48;
/** A stored key ends in a byte that is 0 for a deletion, and the number of the change. */
export const KEY_TAIL = 8;
const MAGIC = 0xdb4775248b80fb57n;
const SNAPPY = 1;

/** Where a block lies. A byte that names its compression follows it, and then a checksum. */
export interface Extent {
  start: number;
  length: number;
}

export const readExtent = (reader: ByteReader): Extent => ({ start: reader.varint(), length: reader.varint() });

export function readFooter(footer: Buffer): { filterIndex: Extent; dataIndex: Extent } {
  if (footer.length < FOOTER || footer.readBigUInt64LE(FOOTER - 8) !== MAGIC) throw new Error('has a bad footer');
  const reader = new ByteReader(footer);
  return { filterIndex: readExtent(reader), dataIndex: readExtent(reader) };
}

let unsnappy: ReturnType<typeof snappyUncompressor> | undefined;

/** The content of a block, which is given with the byte that names its compression. */
export function unpackBlock(stored: Buffer): Buffer {
  const content = stored.subarray(0, -1);
  if (stored.at(-1) !== SNAPPY) return content;
  const { buffer, byteOffset, length } = (unsnappy ??= snappyUncompressor())(content, new ByteReader(content).varint());
  return Buffer.from(buffer, byteOffset, length);
}

/** Where a block's entries end. The offsets of those that hold their whole key follow, and then their count. */
export const restartsOffset = (block: Buffer): number => block.length - 4 * (block.readUInt32LE(block.length - 4) + 1);

export function* extentsIn(index: Buffer): Generator<Extent> {
  for (const entries = new ByteReader(index.subarray(0, restartsOffset(index))); entries.hasMore;) {
    const [, keyLength, valueLength] = [entries.varint(), entries.varint(), entries.varint()];
    entries.take(keyLength);
    yield readExtent(new ByteReader(entries.take(valueLength)));
  }
}
