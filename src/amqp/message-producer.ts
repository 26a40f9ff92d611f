import { autowired, perUri, string, type PerUri } from '../container/index.js';
import { Processor, type CrawlUri, type LifeCycle, type MainContext } from '../crawl/index.js';
import { FrontierSettings } from '../frontier/index.js';
import { AmqpCourier, type Destination } from './amqp-courier.js';
import { BROKER_URI, LOCAL_BROKER } from './broker.js';
import { MessageOutbox } from './message-outbox.js';

/** A processor that sends a message for each URI. */
export abstract class MessageProducer extends Processor implements LifeCycle {
  readonly amqpUri = perUri(string, LOCAL_BROKER, 'The broker, with its login and virtual host.', BROKER_URI);
  abstract readonly exchange: PerUri<string>;
  abstract readonly routingKey: PerUri<string>;
  readonly frontier = autowired(FrontierSettings, 'Unsent messages are kept beside its state.');

  /** On main. */
  protected outbox!: MessageOutbox<Destination>;

  async startOnMain(main: MainContext): Promise<void> {
    const name = this.beanName || `${this.exchange.base} ${this.urisProcessed.name}`;
    const courier = new AmqpCourier(this.amqpUri.base, main.log);
    this.outbox = await MessageOutbox.open(main, this.frontier.value.stateFolder, name, courier);
  }

  beforeStopOnMain(): Promise<void> {
    return this.outbox.close();
  }

  protected destinationOf(uri: CrawlUri): Destination {
    const [exchange, routingKey, broker] = [this.exchange.for(uri), this.routingKey.for(uri), this.amqpUri.for(uri)];
    return broker === this.amqpUri.base ? [exchange, routingKey] : [exchange, routingKey, broker];
  }
}
