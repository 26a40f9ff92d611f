import type { MainContext } from '../crawl/index.js';
import { DiskFifo, type FifoState, type State } from '../store/index.js';

export const OUTBOX = 'outbox ';
export const KAFKA_OUTBOX = 'kafka ';

const known = new WeakMap<State, UnclaimedOutboxes>();

/** The backlogs of feeds that were removed, renamed or moved. No other feed takes one over, as it may not be its own. */
export class UnclaimedOutboxes {
  readonly #sizes = new Map<string, number>();

  static async in(state: State): Promise<UnclaimedOutboxes> {
    if (known.has(state)) return known.get(state)!;
    const unclaimed = new UnclaimedOutboxes();
    known.set(state, unclaimed);
    for await (const [key, text] of state.store.entries(OUTBOX)) {
      const { size } = new DiskFifo(state.store, '', (JSON.parse(text) as { list?: FifoState }).list);
      if (size > 0) unclaimed.#sizes.set(key.slice(OUTBOX.length, -1), size);
    }
    return unclaimed;
  }

  claim(name: string): void {
    this.#sizes.delete(name);
  }

  /** Once all beans have started. */
  warnOnce(log: MainContext['log']): void {
    for (const [name, size] of this.#sizes) {
      const [kind, id] = name.startsWith(KAFKA_OUTBOX) ? ['Kafka', name.slice(KAFKA_OUTBOX.length)] : ['AMQP', name];
      const remedy = `To send them, give a feed the id "${id}".`;
      log('WARNING', `${size} ${kind} messages wait for a feed that was removed, renamed or moved. ${remedy}`);
    }
    this.#sizes.clear();
  }
}
