/** Reads LevelDB's variable-length fields, and throws at the end of the bytes. */
export class ByteReader {
  #at = 0;

  constructor(private readonly bytes: Buffer) {}

  get hasMore(): boolean {
    return this.#at < this.bytes.length;
  }

  varint(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.#at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  take(length = this.varint()): Buffer {
    return this.bytes.subarray(this.#at, (this.#at += length));
  }
}
