/**
 * Everything that touches the state from outside, a worker's message or a timer, passes here. While the stores cannot
 * be read, the gate is held and the work waits in order. An error in the work ends the launch, since the state in
 * memory may then be half changed.
 */
export class Gate {
  /** Rejects with the first error, and never resolves. */
  readonly failure: Promise<never>;
  #reject!: (error: Error) => void;
  #holds = 0;
  readonly #waiting: (() => void)[] = [];
  readonly #failureListeners: (() => void)[] = [];

  constructor() {
    this.failure = new Promise((_, reject) => (this.#reject = reject));
    this.failure.catch(() => {});
  }

  pass(work: () => void): void {
    if (this.#holds > 0) return void this.#waiting.push(work);
    try {
      work();
    } catch (error) {
      this.fail(error as Error);
    }
  }

  /** For a periodic check, which must not pile up and then run many times in one moment. */
  passIfOpen(work: () => void): void {
    if (this.#holds === 0) this.pass(work);
  }

  async opened(): Promise<void> {
    while (this.#holds > 0) await new Promise<void>((resolve) => this.pass(resolve));
  }

  hold(): void {
    this.#holds++;
  }

  release(): void {
    if (--this.#holds === 0) for (const work of this.#waiting.splice(0)) this.pass(work);
  }

  /** The listener runs before anything else can, so it can keep a half-changed state from being committed. */
  onFailure(listener: () => void): void {
    this.#failureListeners.push(listener);
  }

  fail(error: Error): void {
    this.#holds = Infinity;
    for (const listener of this.#failureListeners.splice(0)) listener();
    this.#reject(error);
  }
}
