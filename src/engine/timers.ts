import type { Gate } from './gate.js';

/** Node fires a longer timer at once. */
const LONGEST_MS = 2 ** 31 - 1;

/** The beans' repeating tasks. The pause counts from a task's end, so a task never overlaps itself. */
export class Timers {
  readonly #waiting = new Set<NodeJS.Timeout>();
  readonly #running = new Set<Promise<void>>();
  #toStart: (() => void)[] | undefined = [];
  #isStopped = false;

  constructor(
    private readonly gate: Gate,
    private readonly onError: (error: Error) => void,
  ) {}

  every(milliseconds: number, task: () => void | Promise<void>, firstAfter = milliseconds): void {
    const run = (): void => {
      if (this.#isStopped) return;
      const running = (async () => task())()
        .catch(this.onError)
        .then(() => {
          this.#running.delete(running);
          this.#after(milliseconds, run);
        });
      this.#running.add(running);
    };
    if (this.#toStart) this.#toStart.push(() => this.#after(firstAfter, run));
    else this.#after(firstAfter, run);
  }

  start(): void {
    for (const start of this.#toStart ?? []) start();
    this.#toStart = undefined;
  }

  /** Settles when no task is running any more. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    for (const timer of this.#waiting) clearTimeout(timer);
    await Promise.all(this.#running);
  }

  #after(milliseconds: number, run: () => void): void {
    if (this.#isStopped) return;
    const timer = setTimeout(
      () => {
        this.#waiting.delete(timer);
        this.gate.pass(run);
      },
      Math.min(milliseconds, LONGEST_MS),
    );
    this.#waiting.add(timer);
  }
}
