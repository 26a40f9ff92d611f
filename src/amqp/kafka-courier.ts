import type { MainContext } from '../crawl/index.js';
import { KafkaError, loadKafka, type KafkaAccess, type KafkaClient } from '../kafka/index.js';
import type { Courier, Letter } from './message-outbox.js';
import { Outage } from './outage.js';

/** Long enough for a broker to make a topic on its first use. */
const PATIENCE_MS = 3000;
const TOO_LARGE = ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'];

/** Takes letters to the topic that the bean names now, so that waiting ones follow a corrected config. */
export class KafkaCourier implements Courier<null> {
  readonly kind = 'Kafka';
  readonly #outage: Outage;
  #client: KafkaClient | undefined;
  #turn = 0;

  constructor(
    private readonly access: KafkaAccess,
    private readonly topic: () => string,
    log: MainContext['log'],
  ) {
    this.#outage = new Outage(() => 'The Kafka feed', log);
  }

  brokerOf(): Outage {
    return this.#outage;
  }

  async deliver(letters: Letter<null>[]): Promise<boolean | Error> {
    try {
      const client = (this.#client ??= new (await loadKafka()).KafkaClient(this.access, { milliseconds: PATIENCE_MS }));
      const topic = this.topic();
      // As in Heritrix, messages have no key, so batches take the partitions in turn.
      const partition = this.#turn++ % (await client.partitionCount(topic, true));
      await client.send(letters.map(([, message]) => ({ topic, partition, value: JSON.stringify(message) })));
    } catch (error) {
      if (error instanceof KafkaError && TOO_LARGE.includes(error.code)) return error;
      this.#outage.noteFailure(error as Error);
      return false;
    }
    this.#outage.noteSuccess();
    return true;
  }

  describe(): object {
    return { topic: this.topic() };
  }

  close(): Promise<void> {
    return Promise.resolve(this.#client?.close());
  }
}
