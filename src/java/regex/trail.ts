const USUAL_LENGTH = 3 * 1024;
/** 384 MiB, which holds more rounds of a loop than the 64 MiB that V8 gives a native RegExp. */
const GREATEST_LENGTH = USUAL_LENGTH * 2 ** 15;

/** What a match can go back to, as entries of a step's id and two numbers. On the call stack, a page would not fit. */
export class Trail {
  entries = new Int32Array(USUAL_LENGTH);
  length = 0;

  push(id: number, first: number, second: number): void {
    if (this.length === this.entries.length) this.grow();
    const { entries, length } = this;
    entries[length] = id;
    entries[length + 1] = first;
    entries[length + 2] = second;
    this.length = length + 3;
  }

  clear(): void {
    this.length = 0;
    if (this.entries.length > USUAL_LENGTH) this.entries = new Int32Array(USUAL_LENGTH);
  }

  private grow(): void {
    if (this.length >= GREATEST_LENGTH) throw new RangeError('The text is too long for a repeated group of a pattern');
    const larger = new Int32Array(this.length * 2);
    larger.set(this.entries);
    this.entries = larger;
  }
}
