import { autowired, bean, boolean, mapOf, optional, perUri, setting, string } from '../container/index.js';
import { Effect, ServerCache, type CrawlUri, type MainContext } from '../crawl/index.js';
import { dispositionOf } from '../frontier/index.js';
import { crawlLogJson } from './crawl-log-json.js';
import { MessageProducer } from './message-producer.js';
import type { Destination } from './routes.js';

/** Sends each line of crawl.log to a broker, as JSON. It belongs at the end of the disposition chain. */
@bean('org.archive.modules.postprocessor.AMQPCrawlLogFeed')
export class CrawlLogFeed extends MessageProducer {
  readonly exchange = perUri(string, 'heritrix.realTimeFeed', 'The direct exchange to publish to.');
  readonly routingKey = perUri(string, 'crawlLog', 'The routing key of each message.');
  readonly extraFields = setting(optional(mapOf(string)), null, 'Further fields for each message.');
  readonly dumpPendingAtClose = setting(boolean, false, 'Also sends the URIs that are still queued at the end.');
  readonly serverCache = autowired(ServerCache, 'Not used: the host is read from the URI.', { optional: true });

  readonly done = new Effect<Destination>((destination, uri) => this.#add(destination, uri));

  #main!: MainContext;

  override startOnMain(main: MainContext): Promise<void> {
    this.#main = main;
    return super.startOnMain(main);
  }

  override async beforeStopOnMain(): Promise<void> {
    // An interrupted launch goes on later, and would then send these URIs twice.
    if (this.dumpPendingAtClose.value && !this.#main.isInterrupted()) {
      for await (const uri of this.frontier.value.pending()) this.#add(this.destinationOf(uri), uri);
    }
    await super.beforeStopOnMain();
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    return dispositionOf(uri, this.frontier.value.maxRetries.for(uri)) !== 'retried';
  }

  protected handle(uri: CrawlUri): void {
    this.done.emit(uri, this.destinationOf(uri));
  }

  #add(destination: Destination, uri: CrawlUri): void {
    this.outbox.add(destination, crawlLogJson(uri, this.extraFields.value));
  }
}
