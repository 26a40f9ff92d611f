import { autowired, perUri, string, type PerUri } from '../container/index.js';
import { Processor, type CrawlUri, type LifeCycle, type MainContext } from '../crawl/index.js';
import { FrontierSettings } from '../frontier/index.js';
import type { SheetOverlaysManager } from '../scope/index.js';
import { openAmqpOutbox } from './amqp-courier.js';
import { BROKER_URI, LOCAL_BROKER } from './broker.js';
import type { MessageOutbox } from './message-outbox.js';
import { Routes, type Destination } from './routes.js';

/** A processor that sends a message for each URI. */
export abstract class MessageProducer extends Processor implements LifeCycle {
  readonly amqpUri = perUri(string, LOCAL_BROKER, 'The broker, with its login and virtual host.', BROKER_URI);
  abstract readonly exchange: PerUri<string>;
  abstract readonly routingKey: PerUri<string>;
  readonly frontier = autowired(FrontierSettings, 'Unsent messages are kept beside its state.');

  /** On main. */
  protected outbox!: MessageOutbox<Destination>;

  readonly #routes = new Routes(
    this,
    () => (this.frontier.value.sheetOverlaysManager.value as SheetOverlaysManager).index.sheets,
  );

  async startOnMain(main: MainContext): Promise<void> {
    this.outbox = await openAmqpOutbox(main, this.frontier.value.stateFolder, this.#routes);
  }

  beforeStopOnMain(): Promise<void> {
    return this.outbox.close();
  }

  protected destinationOf(uri: CrawlUri): Destination {
    return this.#routes.destinationOf(uri);
  }
}
