import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { DiskStore } from './disk-store.js';

const LINES_PER_WRITE = 20_000;

/** Writes distinct lines in the order of their bytes, in bounded memory. The file appears whole. `folder` is for scratch. */
export async function writeSorted(lines: AsyncIterable<string>, path: string, folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  const store = await DiskStore.open(folder);
  const write = (): Promise<void> => (store.seal(), store.flush());
  try {
    for await (const line of lines) {
      store.put(line, '');
      if (store.pendingChanges >= LINES_PER_WRITE) await write();
    }
    await write();
    await pipeline(
      async function* () {
        for await (const [line] of store.entries('')) yield `${line}\n`;
      },
      createWriteStream(`${path}.part`, { flush: true }),
    );
    await rename(`${path}.part`, path);
  } finally {
    await store.close();
    await rm(folder, { recursive: true, force: true });
  }
}
