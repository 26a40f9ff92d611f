/** The longest queues among those that changed lately. A queue that was pushed out returns with its next change. */
export class LongestQueues {
  readonly #sizes = new Map<string, number>();
  /** No more than the shortest kept size. */
  #threshold = -1;

  constructor(private readonly capacity: number) {}

  get longest(): number {
    return Math.max(-1, ...this.#sizes.values());
  }

  update(key: string, size: number): void {
    if (size <= this.#threshold) {
      if (!this.#sizes.has(key)) return;
      this.#threshold = size;
    }
    this.#sizes.set(key, size);
    if (this.#sizes.size <= this.capacity) return;
    this.#sizes.delete(this.#shortest()!);
    this.#threshold = this.#sizes.get(this.#shortest() ?? '') ?? Infinity;
  }

  keys(): string[] {
    return [...this.#sizes].sort(([, a], [, b]) => b - a).map(([key]) => key);
  }

  /** The last of `keys`. */
  #shortest(): string | undefined {
    let shortest: string | undefined;
    let least = Infinity;
    this.#sizes.forEach((size, key) => {
      if (size > least) return;
      least = size;
      shortest = key;
    });
    return shortest;
  }
}
