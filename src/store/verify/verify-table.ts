import { ByteReader } from './byte-reader.js';
import { maskedCrc32c } from './masked-crc32c.js';

const FOOTER = 48;
const MAGIC = 0xdb4775248b80fb57n;
const SNAPPY = 1;

/** Throws unless every block of a LevelDB table file matches its checksum. */
export function verifyTable(file: Buffer): void {
  if (file.length < FOOTER || file.readBigUInt64LE(file.length - 8) !== MAGIC) throw new Error('has a bad footer');
  const footer = new ByteReader(file.subarray(-FOOTER));
  // The footer names two indexes: that of the filters, and that of the data.
  for (let count = 0; count < 2; count++) {
    const stored = checkedBlock(file, footer);
    const index = stored.at(-1) === SNAPPY ? unsnappy(stored.subarray(0, -1)) : stored.subarray(0, -1);
    const restarts = index.readUInt32LE(index.length - 4);
    for (const entries = new ByteReader(index.subarray(0, -4 * (restarts + 1))); entries.hasMore;) {
      const [, keyLength, valueLength] = [entries.varint(), entries.varint(), entries.varint()];
      entries.take(keyLength);
      checkedBlock(file, new ByteReader(entries.take(valueLength)));
    }
  }
}

/** The block that the handle names, with the byte after it that says how it is compressed. */
function checkedBlock(file: Buffer, handle: ByteReader): Buffer {
  const start = handle.varint();
  const end = start + handle.varint() + 1;
  if (end + 4 > file.length || maskedCrc32c(file, start, end) !== file.readUInt32LE(end)) {
    throw new Error(`has a bad block at byte ${start}`);
  }
  return file.subarray(start, end);
}

function unsnappy(compressed: Buffer): Buffer {
  const input = new ByteReader(compressed);
  const output = Buffer.alloc(input.varint());
  for (let at = 0; input.hasMore;) {
    const tag = input.fixed(1);
    const [kind, size] = [tag & 3, tag >> 2];
    if (kind === 0) {
      at += input.take((size < 60 ? size : input.fixed(size - 59)) + 1).copy(output, at);
      continue;
    }
    const distance = kind === 1 ? ((size >> 3) << 8) + input.fixed(1) : input.fixed(kind === 2 ? 2 : 4);
    for (const end = at + (kind === 1 ? (size & 7) + 4 : size + 1); at < end; at++) output[at] = output[at - distance]!;
  }
  return output;
}
