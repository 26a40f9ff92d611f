import { autowired, perUri, string, type PerUri } from '../container/index.js';
import { Processor, type CrawlUri, type LifeCycle, type MainContext } from '../crawl/index.js';
import { FrontierSettings } from '../frontier/index.js';
import { AmqpCourier, type Destination } from './amqp-courier.js';
import { BROKER_URI, LOCAL_BROKER } from './broker.js';
import { MessageOutbox, nameOfNameless } from './message-outbox.js';

/** A processor that sends a message for each URI. */
export abstract class MessageProducer extends Processor implements LifeCycle {
  readonly amqpUri = perUri(string, LOCAL_BROKER, 'The broker, with its login and virtual host.', BROKER_URI);
  abstract readonly exchange: PerUri<string>;
  abstract readonly routingKey: PerUri<string>;
  readonly frontier = autowired(FrontierSettings, 'Unsent messages are kept beside its state.');

  /** On main. */
  protected outbox!: MessageOutbox<Destination>;

  async startOnMain(main: MainContext): Promise<void> {
    const { stateFolder } = this.frontier.value;
    const name =
      this.beanName || (await nameOfNameless(main, stateFolder, this.urisProcessed.name, this.exchange.base));
    const courier = new AmqpCourier(this.amqpUri.base, () => [this.exchange.base, this.routingKey.base], main);
    this.outbox = await MessageOutbox.open(main, stateFolder, name, courier);
  }

  beforeStopOnMain(): Promise<void> {
    return this.outbox.close();
  }

  protected destinationOf(uri: CrawlUri): Destination {
    const ofSheet = (setting: PerUri<string>) => (setting.for(uri) === setting.base ? null : setting.for(uri));
    const [exchange, routingKey, broker] = [ofSheet(this.exchange), ofSheet(this.routingKey), ofSheet(this.amqpUri)];
    return broker === null ? [exchange, routingKey] : [exchange, routingKey, broker];
  }
}
