import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

/** The bytes as they are, or decompressed if they begin as gzip does. */
export async function* unzipped(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer, void> {
  const rest = source[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  async function* whole(): AsyncGenerator<Buffer, void> {
    yield start;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  try {
    while (start.length < 2) {
      const next = await rest.next();
      if (next.done) break;
      start = Buffer.concat([start, next.value]);
    }
    // A fault of either stream comes out of the iteration.
    yield* start[0] === 0x1f && start[1] === 0x8b ? pipeline(whole(), createGunzip(), () => {}) : whole();
  } finally {
    await rest.return?.();
  }
}
