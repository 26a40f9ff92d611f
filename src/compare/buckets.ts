import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { exists } from '../store/index.js';
import { hashUrl } from './hash-url.js';

const ALL_BUFFERS_BYTES = 16 << 20;
const MAX_BUFFER_BYTES = 256 << 10;
const MAX_UTF8_BYTES_PER_UNIT = 3;

/** Spreads rows over files by their URL, so that all rows of a URL can be read together in little memory. */
export class Buckets {
  readonly #buffers: { bytes: Buffer; length: number }[];

  constructor(
    private readonly prefix: string,
    readonly count: number,
  ) {
    const size = Math.min(MAX_BUFFER_BYTES, Math.floor(ALL_BUFFERS_BYTES / count));
    this.#buffers = Array.from({ length: count }, () => ({ bytes: Buffer.allocUnsafe(size), length: 0 }));
  }

  /** The row must not hold a line feed. */
  add(url: string, row: string): void {
    const index = hashUrl(url) % this.count;
    const buffer = this.#buffers[index]!;
    const room = row.length * MAX_UTF8_BYTES_PER_UNIT + 1;
    if (buffer.length + room > buffer.bytes.length) this.#flush(index);
    if (room > buffer.bytes.length) return appendFileSync(this.prefix + index, `${row}\n`);
    buffer.length += buffer.bytes.write(row, buffer.length);
    buffer.bytes[buffer.length++] = 0x0a;
  }

  /** In the order that they were added. */
  rows(index: number): string[] {
    this.#flush(index);
    const path = this.prefix + index;
    return exists(path) ? readFileSync(path, 'utf8').slice(0, -1).split('\n') : [];
  }

  discard(index: number): void {
    rmSync(this.prefix + index, { force: true });
  }

  #flush(index: number): void {
    const buffer = this.#buffers[index]!;
    if (buffer.length > 0) appendFileSync(this.prefix + index, buffer.bytes.subarray(0, buffer.length));
    buffer.length = 0;
  }
}
