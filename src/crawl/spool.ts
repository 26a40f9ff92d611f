import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { asScratchError, ScratchError } from './scratch-error.js';

const PIECE_BYTES = 256 * 1024;

/** Bytes that are held in memory up to a limit, and in a scratch file beyond it. */
export class Spool {
  size = 0;
  /** It is kept, since a reader may take it for a fault of the content. */
  failure: ScratchError | undefined = undefined;
  #pieces: Buffer[] = [];
  #file: { path: string; descriptor: number } | undefined = undefined;

  constructor(
    private readonly memoryBytes = Infinity,
    private readonly scratchPath?: () => string,
  ) {}

  static of(bytes: Buffer): Spool {
    const spool = new Spool();
    spool.append(bytes);
    return spool;
  }

  /** The room that it takes on disk, or would if it had found any. */
  get scratchBytes(): number {
    return this.size > this.memoryBytes ? this.size : 0;
  }

  /** The spool may keep the buffer: the caller must not change it afterwards. */
  append(bytes: Buffer): void {
    this.size += bytes.length;
    this.#pieces.push(bytes);
    if (this.size <= this.memoryBytes || this.scratchPath === undefined) return;
    try {
      if (this.#file === undefined) {
        const path = this.scratchPath();
        this.#file = { path, descriptor: openSync(path, 'w+') };
      }
      for (const piece of this.#pieces.splice(0)) writeFileSync(this.#file.descriptor, piece);
    } catch (error) {
      throw this.#failed(error);
    }
  }

  /** A range as one buffer. Mind the size: use `pieces` for a range without a bound. */
  read(start = 0, end = this.size): Buffer {
    const length = Math.max(0, Math.min(end, this.size) - start);
    if (this.#file === undefined) {
      if (this.#pieces.length !== 1) this.#pieces = [Buffer.concat(this.#pieces)];
      return this.#pieces[0]!.subarray(start, start + length);
    }
    const bytes = Buffer.allocUnsafe(length);
    try {
      for (let done = 0; done < length;) {
        const count = readSync(this.#file.descriptor, bytes, done, length - done, start + done);
        if (count === 0) throw new ScratchError(`the scratch file ${this.#file.path} was cut short`);
        done += count;
      }
    } catch (error) {
      throw this.#failed(error);
    }
    return bytes;
  }

  *pieces(start = 0, end = this.size): Generator<Buffer> {
    const stop = Math.min(end, this.size);
    for (let at = start; at < stop; at += PIECE_BYTES) yield this.read(at, Math.min(at + PIECE_BYTES, stop));
  }

  discard(): void {
    this.#pieces = [];
    if (this.#file === undefined) return;
    const { descriptor, path } = this.#file;
    this.#file = undefined;
    try {
      closeSync(descriptor);
      rmSync(path, { force: true });
    } catch {
      // The scratch folder is cleared when the launch ends.
    }
  }

  #failed(cause: unknown): unknown {
    const error = asScratchError(cause);
    if (error instanceof ScratchError) this.failure = error;
    return error;
  }
}
