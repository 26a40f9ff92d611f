import { maskedCrc32c } from '../format/masked-crc32c.js';
import { extentsIn, FOOTER, readFooter, unpackBlock, type Extent } from '../format/table-layout.js';

/** Throws unless every block of a LevelDB table file matches its checksum. */
export function verifyTable(file: Buffer): void {
  for (const index of Object.values(readFooter(file.subarray(-FOOTER)))) {
    for (const extent of extentsIn(unpackBlock(checkedBlock(file, index)))) checkedBlock(file, extent);
  }
}

/** The block, with the byte after it that says how it is compressed. */
function checkedBlock(file: Buffer, { start, length }: Extent): Buffer {
  const end = start + length + 1;
  if (end + 4 > file.length || maskedCrc32c(file, start, end) !== file.readUInt32LE(end)) {
    throw new Error(`has a bad block at byte ${start}`);
  }
  return file.subarray(start, end);
}
