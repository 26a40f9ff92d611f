import type { ConfirmChannel } from 'amqplib';
import type { MainContext } from '../crawl/index.js';
import { DiskFifo, type FifoState } from '../store/index.js';
import { Broker } from './broker.js';

const SEND_EVERY_MS = 250;
const BATCH_SIZE = 500;

/** Without a broker, the bean's own is meant: its password then stays out of the stored state. */
export type Destination = [exchange: string, routingKey: string, brokerUri?: string];
type Letter = [destination: Destination, message: object];

/**
 * Holds messages in the crawl's state until they are committed and a broker has confirmed them. After a crash some may
 * go out twice, but none is lost. The state outlives the launch, so the next one sends what is left. On main only.
 */
export class MessageOutbox {
  readonly #brokers = new Map<string, Broker>();

  private constructor(
    private readonly main: MainContext,
    private readonly brokerUri: string,
    private readonly letters: DiskFifo,
  ) {}

  static async open(main: MainContext, folder: string, name: string, brokerUri: string): Promise<MessageOutbox> {
    const state = await main.lastingState(folder);
    const kept = state.keep<{ list?: FifoState }>(`outbox ${name}`, {});
    const letters = new DiskFifo(state.store, state.reserve(`letters ${name}`), kept.list);
    state.beforeCommit(() => (kept.list = letters.state));
    const outbox = new MessageOutbox(main, brokerUri, letters);
    main.every(SEND_EVERY_MS, () => outbox.#send((broker) => !broker.isResting));
    return outbox;
  }

  add(destination: Destination, message: object): void {
    this.letters.push(JSON.stringify([destination, message]));
  }

  async close(): Promise<void> {
    await this.#send(() => true);
    for (const broker of this.#brokers.values()) await broker.close();
    const left = this.letters.size;
    if (left > 0) this.main.log('SEVERE', `${left} AMQP messages are unsent. The job's next run sends them.`);
  }

  async #send(mayTry: (broker: Broker) => boolean): Promise<void> {
    let due = this.letters.size;
    if (due === 0 || !mayTry(this.#brokerOf(JSON.parse(this.letters.peek()!) as Letter))) return;
    await this.main.commit();
    await this.main.breathe();
    while (due > 0) {
      const batch = this.#nextBatch(Math.min(due, BATCH_SIZE));
      if (!(await this.#brokerOf(batch[0]!).use((channel) => publish(channel, batch)))) return;
      await this.main.breathe();
      batch.forEach(() => this.letters.shift());
      due -= batch.length;
    }
  }

  /** The first letters that are for one broker. */
  #nextBatch(most: number): Letter[] {
    const batch: Letter[] = [];
    for (const line of this.letters) {
      const letter = JSON.parse(line) as Letter;
      if (batch.length > 0 && this.#brokerOf(letter) !== this.#brokerOf(batch[0]!)) break;
      if (batch.push(letter) === most) break;
    }
    return batch;
  }

  #brokerOf([[, , uri = this.brokerUri]]: Letter): Broker {
    if (!this.#brokers.has(uri)) this.#brokers.set(uri, new Broker(uri, this.main.log));
    return this.#brokers.get(uri)!;
  }
}

async function publish(channel: ConfirmChannel, batch: Letter[]): Promise<void> {
  for (const exchange of new Set(batch.map(([[exchange]]) => exchange))) {
    await channel.assertExchange(exchange, 'direct', { durable: true });
  }
  for (const [[exchange, routingKey], message] of batch) {
    channel.publish(exchange, routingKey, Buffer.from(JSON.stringify(message)), { contentType: 'application/json' });
  }
  await channel.waitForConfirms();
}
