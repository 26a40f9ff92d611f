import type { MainContext } from '../crawl/index.js';
import { DiskFifo, type FifoState } from '../store/index.js';

const SEND_EVERY_MS = 250;
const BATCH_SIZE = 500;

export type Letter<Destination> = [destination: Destination, message: object];

/** Takes letters to one kind of broker. */
export interface Courier<Destination> {
  readonly kind: string;
  /** Letters for the same broker go out together. */
  brokerOf(destination: Destination): { readonly isResting: boolean };
  /** True if the broker has confirmed them all. It never throws. */
  deliver(letters: Letter<Destination>[]): Promise<boolean>;
  close(): Promise<void>;
}

/**
 * Holds messages in the crawl's state until they are committed and a broker has confirmed them. After a crash some may
 * go out twice, but none is lost. The state outlives the launch, so the next one sends what is left. On main only.
 */
export class MessageOutbox<Destination> {
  private constructor(
    private readonly main: MainContext,
    private readonly courier: Courier<Destination>,
    private readonly letters: DiskFifo,
  ) {}

  static async open<D>(
    main: MainContext,
    folder: string,
    name: string,
    courier: Courier<D>,
  ): Promise<MessageOutbox<D>> {
    const state = await main.lastingState(folder);
    const kept = state.keep<{ list?: FifoState }>(`outbox ${name}`, {});
    const letters = new DiskFifo(state.store, state.reserve(`letters ${name}`), kept.list);
    state.beforeCommit(() => (kept.list = letters.state));
    const outbox = new MessageOutbox(main, courier, letters);
    main.every(SEND_EVERY_MS, () => outbox.#send(false));
    return outbox;
  }

  add(destination: Destination, message: object): void {
    this.letters.push(JSON.stringify([destination, message]));
  }

  async close(): Promise<void> {
    await this.#send(true);
    await this.courier.close();
    const left = this.letters.size;
    if (left > 0)
      this.main.log('SEVERE', `${left} ${this.courier.kind} messages are unsent. The job's next run sends them.`);
  }

  async #send(isLastChance: boolean): Promise<void> {
    let due = this.letters.size;
    if (due === 0 || (!isLastChance && this.courier.brokerOf(this.#nextBatch(1)[0]![0]).isResting)) return;
    await this.main.commit();
    await this.main.breathe();
    while (due > 0 && !this.main.control.isHurried) {
      const batch = this.#nextBatch(Math.min(due, BATCH_SIZE));
      if (!(await this.courier.deliver(batch))) return;
      await this.main.breathe();
      batch.forEach(() => this.letters.shift());
      due -= batch.length;
    }
  }

  /** The first letters that are for one broker. */
  #nextBatch(most: number): Letter<Destination>[] {
    const batch: Letter<Destination>[] = [];
    for (const line of this.letters) {
      const letter = JSON.parse(line) as Letter<Destination>;
      if (batch[0] && this.courier.brokerOf(letter[0]) !== this.courier.brokerOf(batch[0][0])) break;
      if (batch.push(letter) === most) break;
    }
    return batch;
  }
}
