import { pipeline } from 'node:stream/promises';
import { streamWhole } from '../make-whole.js';
import { LineSorter } from './line-sorter.js';

/** Writes distinct lines in the order of their bytes, in bounded memory. The file appears whole. `folder` is for scratch. */
export async function writeSorted(lines: AsyncIterable<string>, path: string, folder: string): Promise<void> {
  const sorter = new LineSorter(folder);
  try {
    for await (const line of lines) {
      sorter.add(line);
      await sorter.spill();
    }
    await streamWhole(path, (draft) => pipeline(sorter.sorted(), draft));
  } finally {
    await sorter.close();
  }
}
