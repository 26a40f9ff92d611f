import type { State } from '../../store/index.js';

/** Measures the time spent crawling. After a crash it continues from its last `save`. */
export class CrawlClock {
  readonly #saved: { elapsedMs: number };
  #savedAt: number | undefined = undefined;

  constructor(state: State) {
    this.#saved = state.keep('clock', { elapsedMs: 0 });
  }

  get elapsedMs(): number {
    return this.#saved.elapsedMs + this.#unsavedAt(Date.now());
  }

  run(): void {
    this.#savedAt ??= Date.now();
  }

  halt(): void {
    this.save();
    this.#savedAt = undefined;
  }

  /** Called when something else changes, so that the clock alone never gives an idle crawl something to commit. */
  save(): void {
    if (this.#savedAt === undefined) return;
    const now = Date.now();
    this.#saved.elapsedMs += this.#unsavedAt(now);
    this.#savedAt = now;
  }

  /** The system's clock may be set back. */
  #unsavedAt(now: number): number {
    return Math.max(0, now - (this.#savedAt ?? now));
  }
}
