import { QueueState, type FrontierParts, type WorkQueue } from '../frontier/index.js';
import { DiskFifo, type FifoState, type State, type Table } from '../store/index.js';

/** The queues of partitions that this node does not crawl at present. They stay in its store for the day that it does. */
export class ParkedQueues {
  readonly #lists: Table<DiskFifo>;
  readonly #newList: (partition: string, saved?: FifoState) => DiskFifo;

  constructor(
    state: State,
    private readonly parts: FrontierParts,
  ) {
    const prefix = state.reserve('pk');
    this.#newList = (partition, saved) => new DiskFifo(state.store, `${prefix}${partition}\t`, saved);
    this.#lists = state.table('parked', {
      encode: (list) => JSON.stringify(list.state),
      decode: (text, partition) => this.#newList(partition, JSON.parse(text) as FifoState),
    });
  }

  park(queue: WorkQueue, partition: number): void {
    const { rota, counts } = this.parts;
    if (queue.size === 0) return rota.exhaust(queue);
    counts.queued -= queue.size;
    rota.park(queue);
    const name = String(partition);
    const list = this.#lists.get(name) ?? this.#newList(name);
    list.push(queue.key);
    this.#lists.put(name, list);
  }

  /** Returns whether the partition has none left. */
  unpark(partition: number, most: number): boolean {
    const { rota, counts } = this.parts;
    const list = this.#lists.get(String(partition));
    if (list === undefined) return true;
    for (let count = 0; count < most && list.size > 0; count++) {
      const queue = rota.find(list.shift()!)!;
      if (queue.state !== QueueState.Parked) continue;
      counts.queued += queue.size;
      rota.deactivate(queue);
    }
    this.#lists.put(String(partition), list);
    return list.size === 0;
  }
}
