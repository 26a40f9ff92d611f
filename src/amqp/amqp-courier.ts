import type { ConfirmChannel } from 'amqplib';
import { Broker, type BrokerHost } from './broker.js';
import type { Courier, Letter } from './message-outbox.js';

const TOO_LARGE = /message size \d+ is larger/;

/**
 * What is left out is the bean's own when the message is sent. So waiting messages follow a corrected config, and the
 * broker's password stays out of the stored state.
 */
export type Destination = [exchange?: string | null, routingKey?: string | null, brokerUri?: string];

export class AmqpCourier implements Courier<Destination> {
  readonly kind = 'AMQP';
  readonly #brokers = new Map<string, Broker>();

  constructor(
    private readonly brokerUri: string,
    private readonly own: () => [exchange: string, routingKey: string],
    private readonly main: BrokerHost,
  ) {}

  brokerOf([, , uri = this.brokerUri]: Destination): Broker {
    if (!this.#brokers.has(uri)) this.#brokers.set(uri, new Broker(uri, this.main));
    return this.#brokers.get(uri)!;
  }

  deliver(letters: Letter<Destination>[]): Promise<boolean | Error> {
    const [ownExchange, ownKey] = this.own();
    const exchanges = new Set(letters.map(([[exchange]]) => exchange ?? ownExchange));
    const publish = async (channel: ConfirmChannel): Promise<void> => {
      for (const exchange of exchanges) await channel.assertExchange(exchange, 'direct', { durable: true });
      for (const [[exchange, routingKey], message] of letters) {
        channel.publish(exchange ?? ownExchange, routingKey ?? ownKey, Buffer.from(JSON.stringify(message)), {
          contentType: 'application/json',
        });
      }
      await channel.waitForConfirms();
    };
    // What the bean's own exchange refuses can wait, since a corrected config cures it.
    const isBeyondCure = ({ message }: Error): boolean =>
      TOO_LARGE.test(message) || [...exchanges].some((exchange) => exchange !== ownExchange);
    return this.brokerOf(letters[0]![0]).use(publish, isBeyondCure);
  }

  async close(): Promise<void> {
    for (const broker of this.#brokers.values()) await broker.close();
  }

  describe([exchange, routingKey]: Destination): object {
    const [ownExchange, ownKey] = this.own();
    return { exchange: exchange ?? ownExchange, routingKey: routingKey ?? ownKey };
  }
}
