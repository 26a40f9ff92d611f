/** Lets only so many tasks run at once. The others wait in order. */
export class Slots {
  readonly #waiting: (() => void)[] = [];

  constructor(private free: number) {}

  async run<T>(task: () => Promise<T>): Promise<T> {
    if (this.free-- <= 0) await new Promise<void>((start) => this.#waiting.push(start));
    try {
      return await task();
    } finally {
      this.free++;
      this.#waiting.shift()?.();
    }
  }
}
