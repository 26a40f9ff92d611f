// gzipSync builds a stream and a zlib state for each call, which costs more than compressing a small record. This
// keeps one state and resets it. That takes Node's private handle, so it is tried first and gzipSync is the fallback.
import { constants, createGzip, gzipSync } from 'node:zlib';

interface ZlibInternals {
  _writeState: [availableOut: number, availableIn: number];
  _handle: {
    writeSync(flush: number, ...inputThenOutput: [Buffer, number, number, Buffer, number, number]): void;
    reset(): void;
  };
}

const SLAB_BYTES = 256 * 1024;

/** Compresses buffers into gzip members, each the same as `gzipSync` would make. */
export class GzipMemberMaker {
  #zlib: ZlibInternals | undefined;
  /** Members are cut from a shared buffer, which spares an allocation and a copy for each. */
  #slab = Buffer.alloc(0);
  #used = 0;

  constructor(private readonly level: number) {
    this.#zlib = createGzip({ level }) as unknown as ZlibInternals;
    if (!this.#agreesWithGzipSync()) this.#zlib = undefined;
  }

  compress(input: Buffer): Buffer {
    const zlib = this.#zlib;
    if (zlib === undefined) return gzipSync(input, { level: this.level });
    const room = input.length + (input.length >> 3) + 128;
    if (this.#used + room > this.#slab.length) {
      this.#slab = Buffer.allocUnsafeSlow(Math.max(room, SLAB_BYTES));
      this.#used = 0;
    }
    zlib._handle.writeSync(constants.Z_FINISH, input, 0, input.length, this.#slab, this.#used, room);
    const spare = zlib._writeState[0];
    zlib._handle.reset();
    // With no room to spare, the member may be unfinished.
    if (spare === 0) return gzipSync(input, { level: this.level });
    return this.#slab.subarray(this.#used, (this.#used += room - spare));
  }

  #agreesWithGzipSync(): boolean {
    // A native call with the wrong arguments aborts the process, so the handle is used only on known releases.
    if (parseInt(process.versions.node) > 24) return false;
    try {
      const samples = ['WARC/1.0 '.repeat(40), 'after a reset'].map((text) => Buffer.from(text));
      return samples.every((sample) => this.compress(sample).equals(gzipSync(sample, { level: this.level })));
    } catch {
      return false;
    }
  }
}
