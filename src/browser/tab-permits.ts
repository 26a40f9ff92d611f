/** On main: lets only so many tabs be open on all workers together. The others wait in order. */
export class TabPermits {
  /** A worker's index for each open tab. */
  #holders: number[] = [];
  #waiting: { worker: number; grant: () => void }[] = [];

  constructor(private readonly limit: () => number) {}

  take(worker: number): Promise<void> {
    return new Promise((grant) => {
      this.#waiting.push({ worker, grant });
      this.#serve();
    });
  }

  giveBack(worker: number): void {
    const at = this.#holders.indexOf(worker);
    if (at >= 0) this.#holders.splice(at, 1);
    this.#serve();
  }

  /** A worker that has died gives nothing back. */
  forget(worker: number): void {
    this.#holders = this.#holders.filter((holder) => holder !== worker);
    this.#waiting = this.#waiting.filter((waiter) => waiter.worker !== worker);
    this.#serve();
  }

  #serve(): void {
    for (const { worker, grant } of this.#waiting.splice(0, Math.max(0, this.limit() - this.#holders.length))) {
      this.#holders.push(worker);
      grant();
    }
  }
}
