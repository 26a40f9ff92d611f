import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip } from 'node:zlib';
import { readLines, type ReadSource } from '../../container/index.js';
import type { EngineContext } from '../engine-context.js';

/** Lends a file as text, unpacked into the scratch folder if its name ends in `.gz`. A torn one gives what it has. */
export async function withPlainFile(
  file: string,
  { crawl }: EngineContext,
  use: (source: ReadSource) => Promise<void>,
): Promise<void> {
  const sourceOf = (path: string): ReadSource => ({ lines: () => readLines(path), describe: () => file });
  if (!file.endsWith('.gz')) return use(sourceOf(file));
  const plain = join(crawl.controller.scratchDir.value.resolve(), `inheritrix-${basename(file, '.gz')}`);
  try {
    await pipeline(
      createReadStream(file),
      createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }),
      createWriteStream(plain),
    );
    await use(sourceOf(plain));
  } finally {
    await rm(plain, { force: true });
  }
}
