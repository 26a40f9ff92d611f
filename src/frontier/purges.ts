import type { MainContext } from '../crawl/index.js';
import { JavaPattern } from '../java/index.js';
import type { QueueOperations } from './queue-operations.js';

/** The sources of the patterns. */
interface Purge {
  queues: string[];
  uris: string;
}

/** Removes queued URIs for an operator. A purge takes many commits, so the state holds it until it is complete. */
export class Purges {
  readonly #saved: { unfinished: Purge[] };

  constructor(
    private readonly operations: QueueOperations,
    private readonly main: Pick<MainContext, 'state' | 'log'>,
  ) {
    this.#saved = main.state.keep('purges', { unfinished: [] });
  }

  /** Goes through the queues of each pattern in turn. Returns how many of the removed URIs counted as queued. */
  run(queues: JavaPattern[], uris: JavaPattern): Promise<number> {
    const purge = { queues: queues.map(({ source }) => source), uris: uris.source };
    this.#saved.unfinished.push(purge);
    return this.#carryOut(purge);
  }

  async finishEarlier(): Promise<void> {
    for (const purge of [...this.#saved.unfinished]) {
      this.main.log('INFO', `Finishing the purge of ${purge.uris}`);
      await this.#carryOut(purge).then(
        (count) => this.main.log('INFO', `The purge of ${purge.uris} removed ${count} more URIs`),
        (error: Error) => this.main.log('WARNING', `The purge of ${purge.uris} failed: ${error.message}`),
      );
    }
  }

  async #carryOut(purge: Purge): Promise<number> {
    const forget = () => (this.#saved.unfinished = this.#saved.unfinished.filter((other) => other !== purge));
    let count = 0;
    try {
      const uris = JavaPattern.compile(purge.uris);
      for (const queues of purge.queues) count += await this.operations.deleteUris(JavaPattern.compile(queues), uris);
    } catch (error) {
      forget();
      throw error;
    }
    if (!this.operations.isEnding) forget();
    else
      this.main.log(
        'WARNING',
        `The purge of ${purge.uris} stops with the crawl, and goes on if the launch is continued`,
      );
    return count;
  }
}
