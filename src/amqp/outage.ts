import type { MainContext } from '../crawl/index.js';

const RETRY_AFTER_MS = 2000;

/** Raises one alert for a broker's outage, and spaces the tries during it. */
export class Outage {
  #failedAt: number | undefined;
  #beganAt = 0;

  constructor(
    private readonly broker: () => string,
    private readonly log: MainContext['log'],
  ) {}

  /** Whether the last failure is too recent for another try. */
  get isResting(): boolean {
    return this.#failedAt !== undefined && Date.now() < this.#failedAt + RETRY_AFTER_MS;
  }

  get lastedMs(): number {
    return this.#failedAt === undefined ? 0 : this.#failedAt - this.#beganAt;
  }

  noteFailure(error: Error, remedy = ''): void {
    if (this.#failedAt === undefined) {
      this.#beganAt = Date.now();
      const cause = error.message || (error as NodeJS.ErrnoException).code;
      this.log('SEVERE', `${this.broker()} failed: ${cause}. The crawl goes on, and tries it again. ${remedy}`.trim());
    }
    this.#failedAt = Date.now();
  }

  noteSuccess(): void {
    if (this.#failedAt !== undefined) this.log('INFO', `${this.broker()} works again`);
    this.#failedAt = undefined;
  }
}
