/** Reads lines and runs of bytes from a sequence of chunks. */
export class ByteReader {
  /** How many bytes have been taken. */
  position = 0;
  #chunk: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  /** The bytes at hand, which are none only at the end. */
  async peek(): Promise<Buffer> {
    while (this.#chunk.length === 0) {
      const next = await this.chunks.next();
      if (next.done) break;
      this.#chunk = next.value;
    }
    return this.#chunk;
  }

  /** Takes up to this many of the bytes that `peek` showed. */
  take(count: number): Buffer {
    const taken = this.#chunk.subarray(0, count);
    this.#chunk = this.#chunk.subarray(taken.length);
    this.position += taken.length;
    return taken;
  }

  /** Fewer bytes only at the end. */
  async read(count: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    const end = this.position + count;
    while (this.position < end && (await this.peek()).length > 0) pieces.push(this.take(end - this.position));
    return Buffer.concat(pieces);
  }

  /** A line with its line feed, which is missing at the end or at the limit. */
  async line(limit: number): Promise<string> {
    const pieces: Buffer[] = [];
    const end = this.position + limit;
    while (this.position < end && pieces.at(-1)?.at(-1) !== 0x0a && (await this.peek()).length > 0) {
      pieces.push(this.take(Math.min(this.#chunk.indexOf(0x0a) + 1 || Infinity, end - this.position)));
    }
    return Buffer.concat(pieces).toString();
  }
}
