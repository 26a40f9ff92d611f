/** A fault that ends the reading of a film. Its name and message are those that Heritrix logs. */
export class SwfError extends Error {
  override name = 'java.io.IOException';
}

/** Reads the bytes and bit fields of a film. Reading bytes skips what is left of a byte's bits. */
export class SwfInput {
  private at = 0;
  private bitsLeft = 0;

  constructor(private readonly data: Buffer) {}

  get isAtEnd(): boolean {
    return this.at >= this.data.length;
  }

  uint8(): number {
    this.bitsLeft = 0;
    if (this.isAtEnd) throw new SwfError('Unexpected end of input');
    return this.data[this.at++]!;
  }

  uint16(): number {
    return this.uint8() | (this.uint8() << 8);
  }

  uint32(): number {
    return this.uint16() + this.uint16() * 0x10000;
  }

  bytes(length: number): Buffer {
    if (this.at + length > this.data.length) {
      throw new SwfError('Unexpected end of input while reading a specified number of bytes');
    }
    this.bitsLeft = 0;
    return this.data.subarray(this.at, (this.at += length));
  }

  rest(): Buffer {
    return this.bytes(this.data.length - this.at);
  }

  /** Up to a zero byte, which is dropped. */
  string(): Buffer {
    const end = this.data.indexOf(0, this.at);
    if (end < 0) throw new SwfError('Unterminated string - reached end of input before null char');
    return this.bytes(end + 1 - this.at).subarray(0, -1);
  }

  bits(count: number): number {
    let value = 0;
    for (let left = count; left > 0; left--) {
      if (this.bitsLeft === 0) {
        this.uint8();
        this.bitsLeft = 8;
      }
      value = (value << 1) | ((this.data[this.at - 1]! >> --this.bitsLeft) & 1);
    }
    return value;
  }

  skipRectangle(): void {
    this.bits(4 * this.bits(5));
  }

  skipMatrix(): void {
    this.bitsLeft = 0;
    if (this.bits(1)) this.bits(2 * this.bits(5));
    if (this.bits(1)) this.bits(2 * this.bits(5));
    this.bits(2 * this.bits(5));
  }

  skipColorTransform(): void {
    this.bitsLeft = 0;
    const kindsOfTerm = this.bits(1) + this.bits(1);
    this.bits(4 * kindsOfTerm * this.bits(4));
  }
}
