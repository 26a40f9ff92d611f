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
    const keys = this.keys();
    this.#sizes.delete(keys.pop()!);
    this.#threshold = this.#sizes.get(keys.at(-1) ?? '') ?? Infinity;
  }

  keys(): string[] {
    return [...this.#sizes].sort(([, a], [, b]) => b - a).map(([key]) => key);
  }
}
