const [MONOTONIC, WALL] = [0, 1];

/** Until when a node of a cluster may fetch. Main renews it, and every thread reads it. */
export class Lease {
  readonly #ends: BigInt64Array;

  constructor(readonly memory = new SharedArrayBuffer(2 * BigInt64Array.BYTES_PER_ELEMENT)) {
    this.#ends = new BigInt64Array(memory);
  }

  /** The monotonic clock stands still while a machine is suspended, and the other can be set back. */
  get holds(): boolean {
    return process.hrtime.bigint() < Atomics.load(this.#ends, MONOTONIC) && Date.now() < Atomics.load(this.#ends, WALL);
  }

  endIn(milliseconds: number): void {
    const whole = BigInt(Math.floor(milliseconds));
    Atomics.store(this.#ends, MONOTONIC, process.hrtime.bigint() + whole * 1_000_000n);
    Atomics.store(this.#ends, WALL, BigInt(Date.now()) + whole);
  }
}
