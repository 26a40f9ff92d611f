import type { MainContext } from '../crawl/index.js';
import { loadKafka, type KafkaAccess, type KafkaClient } from '../kafka/index.js';
import type { Courier, Letter } from './message-outbox.js';
import { Outage } from './outage.js';

/** Long enough for a broker to make a topic on its first use. */
const PATIENCE_MS = 3000;

/** Takes letters to the topics that they name. */
export class KafkaCourier implements Courier<string> {
  readonly kind = 'Kafka';
  readonly #outage: Outage;
  #client: KafkaClient | undefined;
  #turn = 0;

  constructor(
    private readonly access: KafkaAccess,
    log: MainContext['log'],
  ) {
    this.#outage = new Outage(() => 'The Kafka feed', log);
  }

  brokerOf(): Outage {
    return this.#outage;
  }

  async deliver(letters: Letter<string>[]): Promise<boolean> {
    try {
      const client = (this.#client ??= new (await loadKafka()).KafkaClient(this.access, { milliseconds: PATIENCE_MS }));
      for (const topic of new Set(letters.map(([topic]) => topic))) {
        // As in Heritrix, messages have no key, so batches take the partitions in turn.
        const partition = this.#turn++ % (await client.partitionCount(topic, true));
        const values = letters.filter(([other]) => other === topic).map(([, message]) => JSON.stringify(message));
        await client.send(values.map((value) => ({ topic, partition, value })));
      }
    } catch (error) {
      this.#outage.noteFailure(error as Error);
      return false;
    }
    this.#outage.noteSuccess();
    return true;
  }

  close(): Promise<void> {
    return Promise.resolve(this.#client?.close());
  }
}
