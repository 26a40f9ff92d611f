// Zlib would take a third of a worker's time. Our own encoder, in deflate/, is over twice as fast for 1 to 3% more bytes.
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';

interface Deflater {
  memory: { buffer: ArrayBuffer };
  inputStart: { value: number };
  inputBytes: { value: number };
  outputStart: { value: number };
  deflate(length: number, level: number, isLast: boolean): number;
}

// Node's types lack it.
declare const WebAssembly: {
  Module: new (code: Buffer) => object;
  Instance: new (module: object) => { exports: Deflater };
};

const HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3]);
const TRAILER_BYTES = 8;
const SLAB_BYTES = 256 * 1024;
const PART_BYTES = 1024 * 1024;

let loaded: Deflater | undefined;

function load(): Deflater {
  const code = readFileSync(new URL('./deflate.wasm', import.meta.url));
  return new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
}

/** Compresses records into gzip members. */
export class GzipMemberMaker {
  static offers(level: number): boolean {
    return level >= 1 && level <= 6;
  }

  readonly #deflater = (loaded ??= load());
  /** Where a record is put together. All makers of a thread share it, so compress it in the same turn. */
  readonly input = Buffer.from(
    this.#deflater.memory.buffer,
    this.#deflater.inputStart.value,
    this.#deflater.inputBytes.value,
  );
  readonly #output = Buffer.from(this.#deflater.memory.buffer, this.#deflater.outputStart.value);
  /** Members are cut from a shared buffer, which spares an allocation for each. */
  #slab = Buffer.alloc(0);
  #used = 0;

  constructor(private readonly level: number) {}

  /** The member for the first bytes of `input`. */
  compress(length: number): Buffer {
    const deflated = this.#deflater.deflate(length, this.level, true);
    const size = HEADER.length + deflated + TRAILER_BYTES;
    if (this.#used + size > this.#slab.length) {
      this.#slab = Buffer.allocUnsafeSlow(Math.max(size, SLAB_BYTES));
      this.#used = 0;
    }
    const member = this.#slab.subarray(this.#used, (this.#used += size));
    member.set(HEADER);
    this.#output.copy(member, HEADER.length, 0, deflated);
    return withTrailer(member, crc32(this.input.subarray(0, length)), length);
  }

  /** One member of any length, in parts. */
  *stream(pieces: Iterable<Uint8Array>): Generator<Buffer> {
    yield HEADER;
    let [checksum, length, filled] = [0, 0, 0];
    const flush = (isLast: boolean): Buffer => {
      checksum = crc32(this.input.subarray(0, filled), checksum);
      length += filled;
      const deflated = this.#deflater.deflate(filled, this.level, isLast);
      filled = 0;
      return Buffer.from(this.#output.subarray(0, deflated));
    };
    for (const piece of pieces) {
      for (let at = 0; at < piece.length;) {
        const part = piece.subarray(at, at + PART_BYTES - filled);
        this.input.set(part, filled);
        at += part.length;
        filled += part.length;
        if (filled === PART_BYTES) yield flush(false);
      }
    }
    yield flush(true);
    yield withTrailer(Buffer.alloc(TRAILER_BYTES), checksum, length);
  }
}

function withTrailer(bytes: Buffer, checksum: number, length: number): Buffer {
  bytes.writeUInt32LE(checksum, bytes.length - 8);
  bytes.writeUInt32LE(length % 2 ** 32, bytes.length - 4);
  return bytes;
}
