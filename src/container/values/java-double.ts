import { formatDouble } from '../../java/index.js';

/** A real number that an expression gave. Unlike text, it may fill a whole-number setting, which drops its fraction. */
export class JavaDouble {
  constructor(readonly value: number) {}

  toString(): string {
    return formatDouble(this.value);
  }
}
