import { checkedBlock, FOOTER, indexEntries, readBlock, readFooter, type ReadBytes } from '../format/table-layout.js';

/** Throws unless every block of a LevelDB table file matches its checksum. */
export function verifyTable(file: Buffer): void {
  const read: ReadBytes = (start, length) => file.subarray(start, start + length);
  for (const index of Object.values(readFooter(file.subarray(-FOOTER)))) {
    for (const { extent } of indexEntries(readBlock(read, index))) checkedBlock(read, extent);
  }
}
