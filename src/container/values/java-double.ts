/** A real number that an expression gave. Unlike text, it may fill a whole-number setting, which drops its fraction. */
export class JavaDouble {
  constructor(readonly value: number) {}

  toString(): string {
    return Number.isInteger(this.value) && Math.abs(this.value) < 1e7 ? this.value.toFixed(1) : String(this.value);
  }
}
