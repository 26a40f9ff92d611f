import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { LineSorter } from './line-sorter.js';

/** Writes distinct lines in the order of their bytes, in bounded memory. The file appears whole. `folder` is for scratch. */
export async function writeSorted(lines: AsyncIterable<string>, path: string, folder: string): Promise<void> {
  const sorter = new LineSorter(folder);
  try {
    for await (const line of lines) {
      sorter.add(line);
      await sorter.spill();
    }
    await pipeline(sorter.sorted(), createWriteStream(`${path}.part`, { flush: true }));
    await rename(`${path}.part`, path);
  } finally {
    await sorter.close();
    // On a full disk, it would keep the last room.
    await rm(`${path}.part`, { force: true });
  }
}
