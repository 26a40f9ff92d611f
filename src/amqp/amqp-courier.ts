import type { MainContext } from '../crawl/index.js';
import { Broker } from './broker.js';
import type { Courier, Letter } from './message-outbox.js';

/** Without a broker, the bean's own is meant: its password then stays out of the stored state. */
export type Destination = [exchange: string, routingKey: string, brokerUri?: string];

export class AmqpCourier implements Courier<Destination> {
  readonly kind = 'AMQP';
  readonly #brokers = new Map<string, Broker>();

  constructor(
    private readonly brokerUri: string,
    private readonly log: MainContext['log'],
  ) {}

  brokerOf([, , uri = this.brokerUri]: Destination): Broker {
    if (!this.#brokers.has(uri)) this.#brokers.set(uri, new Broker(uri, this.log));
    return this.#brokers.get(uri)!;
  }

  deliver(letters: Letter<Destination>[]): Promise<boolean> {
    return this.brokerOf(letters[0]![0]).use(async (channel) => {
      for (const exchange of new Set(letters.map(([[exchange]]) => exchange))) {
        await channel.assertExchange(exchange, 'direct', { durable: true });
      }
      for (const [[exchange, routingKey], message] of letters) {
        channel.publish(exchange, routingKey, Buffer.from(JSON.stringify(message)), {
          contentType: 'application/json',
        });
      }
      await channel.waitForConfirms();
    });
  }

  async close(): Promise<void> {
    for (const broker of this.#brokers.values()) await broker.close();
  }
}
