/** A set of offsets into a text. Emptying it costs by the stretch that was used, as a page is searched many times. */
export class OffsetSet {
  private bits = new Uint8Array(256);
  private firstUsed = Infinity;
  private lastUsed = -1;

  has(offset: number): boolean {
    const index = offset >> 3;
    return index <= this.lastUsed && (this.bits[index]! & (1 << (offset & 7))) !== 0;
  }

  add(offset: number): void {
    const index = offset >> 3;
    if (index >= this.bits.length) {
      const larger = new Uint8Array(index * 2);
      larger.set(this.bits);
      this.bits = larger;
    }
    if (index < this.firstUsed) this.firstUsed = index;
    if (index > this.lastUsed) this.lastUsed = index;
    this.bits[index]! |= 1 << (offset & 7);
  }

  clear(): void {
    if (this.lastUsed < 0) return;
    this.bits.fill(0, this.firstUsed, this.lastUsed + 1);
    this.firstUsed = Infinity;
    this.lastUsed = -1;
  }
}
