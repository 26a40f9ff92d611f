import type { MainContext } from '../crawl/index.js';
import { KafkaError, loadKafka, type KafkaAccess, type KafkaClient } from '../kafka/index.js';
import type { Courier, Letter } from './message-outbox.js';
import { Outage } from './outage.js';
import type { Outcome } from './outcome.js';

/** Long enough for a broker to make a topic on its first use. */
const PATIENCE_MS = 3000;
const TOO_LARGE = ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'];
const BAD_TOPIC = [
  'UNKNOWN_TOPIC_OR_PARTITION',
  'TOPIC_AUTHORIZATION_FAILED',
  'INVALID_TOPIC_EXCEPTION',
  'INVALID_RECORD',
];

/** Null is the topic that the bean names when the message is sent. */
export type Topic = string | null;

/** The couriers of a launch. */
const fleets = new WeakMap<object, KafkaCourier[]>();

/** Takes letters to Kafka's topics. */
export class KafkaCourier implements Courier<Topic> {
  readonly kind = 'Kafka';
  readonly #outages = new Map<string, Outage>();
  readonly #givenUp = new Set<Topic>();
  #client: KafkaClient | undefined;
  #turn = 0;

  constructor(
    private readonly access: KafkaAccess,
    private readonly topic: () => string,
    private readonly main: Pick<MainContext, 'log'>,
  ) {
    fleets.set(main, [...(fleets.get(main) ?? []), this]);
  }

  /** One for each topic, so that a batch has only one. */
  brokerOf(given: Topic): Outage {
    const { topic } = this.describe(given);
    if (!this.#outages.has(topic)) this.#outages.set(topic, new Outage(() => 'The Kafka feed', this.main.log));
    return this.#outages.get(topic)!;
  }

  async deliver(letters: Letter<Topic>[]): Promise<Outcome> {
    const [given] = letters[0]!;
    const [{ topic }, outage] = [this.describe(given), this.brokerOf(given)];
    try {
      const client = (this.#client ??= new (await loadKafka()).KafkaClient(this.access, { milliseconds: PATIENCE_MS }));
      // As in Heritrix, messages have no key, so batches take the partitions in turn.
      const partition = this.#turn++ % (await client.partitionCount(topic, true));
      await client.send(letters.map(([, message]) => ({ topic, partition, value: JSON.stringify(message) })));
    } catch (error) {
      const code = error instanceof KafkaError ? error.code : '';
      if (TOO_LARGE.includes(code)) return { status: 'refused', reason: (error as Error).message };
      if (BAD_TOPIC.includes(code) && this.#giveUp(topic)) return this.deliver(letters);
      outage.noteFailure(error as Error);
      return { status: 'failed' };
    }
    outage.noteSuccess();
    return { status: 'done' };
  }

  describe(topic: Topic): { topic: string } {
    return { topic: topic === null || this.#givenUp.has(topic) ? this.topic() : topic };
  }

  close(): Promise<void> {
    return Promise.resolve(this.#client?.close());
  }

  /** No correction can reach a topic that no feed names any more. */
  #giveUp(topic: string): boolean {
    if (fleets.get(this.main)!.some((courier) => courier.topic() === topic)) return false;
    this.#givenUp.add(topic);
    const cause = `The topic ${topic} does not take waiting Kafka messages, and the job no longer names it.`;
    this.main.log('WARNING', `${cause} They get the bean's own topic.`);
    return true;
  }
}
