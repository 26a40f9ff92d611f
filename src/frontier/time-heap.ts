/** Values by the time at which they are due, earliest first. */
export class TimeHeap<T> {
  readonly #times: number[] = [];
  readonly #values: T[] = [];

  get size(): number {
    return this.#times.length;
  }

  get earliest(): number {
    return this.#times[0] ?? Infinity;
  }

  get latest(): number {
    return this.#times.reduce((latest, time) => Math.max(latest, time), -Infinity);
  }

  get first(): T | undefined {
    return this.#values[0];
  }

  add(time: number, value: T): void {
    let at = this.#times.length;
    for (let parent; at > 0 && this.#times[(parent = (at - 1) >> 1)]! > time; at = parent) this.#move(parent, at);
    this.#times[at] = time;
    this.#values[at] = value;
  }

  removeFirst(): T {
    const times = this.#times;
    const first = this.#values[0]!;
    const last = times.length - 1;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && times[child + 1]! < times[child]!) child++;
      if (times[child]! >= times[last]!) break;
      this.#move(child, at);
      at = child;
    }
    this.#move(last, at);
    times.pop();
    this.#values.pop();
    return first;
  }

  /** Their order stays. */
  moveAllBy(milliseconds: number): void {
    for (let at = 0; at < this.#times.length; at++) this.#times[at]! += milliseconds;
  }

  inOrder(): T[] {
    const places = [...this.#times.keys()].sort((a, b) => this.#times[a]! - this.#times[b]!);
    return places.map((at) => this.#values[at]!);
  }

  #move(from: number, to: number): void {
    this.#times[to] = this.#times[from]!;
    this.#values[to] = this.#values[from]!;
  }
}
