import { crc32, createInflateRaw } from 'node:zlib';
import type { ByteReader } from './byte-reader.js';

const [HEADER_CRC, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];
/** Deflate expands by 1,000 at most, so this bounds the output that is held at once. */
const STEP_BYTES = 16 * 1024;

export interface Faults {
  torn(): Error;
  malformed(fault: string): Error;
}

/** Inflates one gzip member and leaves the input just after it. Node's gunzip would run on into the next. */
export async function* inflateMember(input: ByteReader, faults: Faults): AsyncGenerator<Buffer, void> {
  const exactly = async (count: number) => {
    const bytes = await input.read(count);
    if (bytes.length < count) throw faults.torn();
    return bytes;
  };
  for (const expected of [0x1f, 0x8b, 8]) {
    if ((await exactly(1))[0] !== expected) throw faults.malformed('does not start with a gzip header');
  }
  const flags = (await exactly(7))[0]!;
  if (flags & EXTRA) await exactly((await exactly(2)).readUInt16LE());
  for (const text of [NAME, COMMENT]) while (flags & text && (await exactly(1))[0] !== 0);
  if (flags & HEADER_CRC) await exactly(2);

  const inflater = createInflateRaw();
  const output: Buffer[] = [];
  inflater.on('data', (piece: Buffer) => output.push(piece));
  let checksum = 0;
  let size = 0;
  try {
    for (let finished = false; !finished;) {
      const step = (await input.peek()).subarray(0, STEP_BYTES);
      if (step.length === 0) throw faults.torn();
      const before = inflater.bytesWritten;
      await new Promise<void>((resolve, reject) => {
        inflater.removeAllListeners('error');
        inflater.on('error', (error) => reject(faults.malformed(`has damaged gzip data: ${error.message}`)));
        inflater.write(step, (error) => error || resolve());
      });
      while (inflater.read() !== null);
      finished = input.take(inflater.bytesWritten - before).length < step.length;
      for (const piece of output.splice(0)) {
        checksum = crc32(piece, checksum);
        size += piece.length;
        yield piece;
      }
    }
  } finally {
    inflater.destroy();
  }
  const trailer = await exactly(8);
  if (trailer.readUInt32LE(0) !== checksum || trailer.readUInt32LE(4) !== size % 2 ** 32) {
    throw faults.malformed('fails its gzip checksum');
  }
}
