export const TURN_MS = 10;

/**
 * Node takes up to a thousand messages from a port before it turns to anything else, and workers keep it filled whenever
 * main is the slowest. That would hold off commits, timers, signals and DNS replies for seconds. So work that comes when
 * a turn of the event loop has had its time waits, in order, for the next.
 */
export class TurnQueue {
  readonly #waiting: (() => void)[] = [];
  #turnEndsAt: number | undefined;

  constructor(private readonly now = () => performance.now()) {}

  add(work: () => void): void {
    this.#waiting.push(work);
    this.#work();
  }

  #work(): void {
    if (this.#turnEndsAt === undefined) {
      this.#turnEndsAt = this.now() + TURN_MS;
      setImmediate(this.#nextTurn);
    }
    while (this.#waiting.length > 0 && this.now() < this.#turnEndsAt) this.#waiting.shift()!();
  }

  readonly #nextTurn = (): void => {
    this.#turnEndsAt = undefined;
    if (this.#waiting.length > 0) this.#work();
  };
}
