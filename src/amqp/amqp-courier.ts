import type { ConfirmChannel } from 'amqplib';
import type { MainContext } from '../crawl/index.js';
import { Broker, type BrokerHost } from './broker.js';
import { MessageOutbox, type Courier, type Letter } from './message-outbox.js';
import type { Outcome } from './outcome.js';
import type { Destination, Part, Routes } from './routes.js';

const TOO_LARGE = /message size \d+ is larger/;
const LONGEST_NAME_BYTES = 255;
const WORDS = { exchange: 'exchange', routingKey: 'routing key', amqpUri: 'broker' };

export function openAmqpOutbox(main: MainContext, folder: string, routes: Routes): Promise<MessageOutbox<Destination>> {
  routes.join(main);
  return MessageOutbox.open(main, folder, routes.feed.beanName, new AmqpCourier(routes, main));
}

/** Takes letters to AMQP brokers. */
export class AmqpCourier implements Courier<Destination> {
  readonly kind = 'AMQP';
  readonly #brokers = new Map<string, Broker>();

  constructor(
    private readonly routes: Routes,
    private readonly main: BrokerHost,
  ) {}

  brokerOf(destination: Destination): Broker {
    const uri = this.routes.current('amqpUri', destination);
    if (!this.#brokers.has(uri)) this.#brokers.set(uri, new Broker(uri, this.main));
    return this.#brokers.get(uri)!;
  }

  async deliver(letters: Letter<Destination>[]): Promise<Outcome> {
    const { routes } = this;
    const addresses = letters.map(([destination]) => this.describe(destination));
    for (const part of ['exchange', 'routingKey'] as const) {
      const unfit = addresses.map((each) => each[part]).find((name) => Buffer.byteLength(name) > LONGEST_NAME_BYTES);
      // The bean's own fails below and waits, or a slip in the config would set the whole feed aside.
      if (unfit === undefined || (unfit === routes.own(part) && letters.length === 1)) continue;
      if (this.#reroute(part, unfit)) return this.deliver(letters);
      return { status: 'refused', reason: `the ${WORDS[part]} is longer than ${LONGEST_NAME_BYTES} bytes` };
    }

    const publish = async (channel: ConfirmChannel): Promise<void> => {
      for (const exchange of new Set(addresses.map(({ exchange }) => exchange)))
        await channel.assertExchange(exchange, 'direct', { durable: true });
      for (const [at, { exchange, routingKey }] of addresses.entries()) {
        const body = Buffer.from(JSON.stringify(letters[at]![1]));
        channel.publish(exchange, routingKey, body, { contentType: 'application/json' });
      }
      await channel.waitForConfirms();
    };
    let isRerouted = false;
    // Any other refusal waits, since a change to the broker or the config can cure it.
    const takesOn = ({ message }: Error): boolean =>
      letters.length > 1 || TOO_LARGE.test(message) || (isRerouted = this.#reroute('exchange', addresses[0]!.exchange));
    const [destination] = letters[0]!;
    const uri = routes.current('amqpUri', destination);
    const broker = this.brokerOf(destination);
    const outcome = await broker.use(publish, takesOn);
    if (outcome.status === 'failed' && broker.seemsLost) isRerouted = this.#reroute('amqpUri', uri);
    return isRerouted ? this.deliver(letters) : outcome;
  }

  async close(): Promise<void> {
    for (const broker of this.#brokers.values()) await broker.close();
  }

  describe(destination: Destination): { exchange: string; routingKey: string } {
    const { routes } = this;
    return { exchange: routes.current('exchange', destination), routingKey: routes.current('routingKey', destination) };
  }

  #reroute(part: Part, value: string): boolean {
    if (!this.routes.giveUp(part, value)) return false;
    const show = (each: string): string => (part === 'amqpUri' ? `at ${new URL(each).host}` : each);
    const cause = `The ${WORDS[part]} ${show(value)} does not take waiting AMQP messages, and the job no longer names it.`;
    this.main.log('WARNING', `${cause} They get the ${WORDS[part]} ${show(this.routes.replacementOf(part, value))}.`);
    return true;
  }
}
