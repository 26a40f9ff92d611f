import type { ConfirmChannel, ConsumeMessage } from 'amqplib';
import { autowired, bean, boolean, setting, string } from '../container/index.js';
import { CrawlController, Directive, type CrawlUri, type LifeCycle, type MainContext } from '../crawl/index.js';
import { CandidatesProcessor } from '../scope/index.js';
import { StoreError } from '../store/index.js';
import { Broker, BROKER_URI, LOCAL_BROKER } from './broker.js';
import { readUrlMessage } from './read-url-message.js';
import { RECEIVED_NOTE, urlTrafficOf, type UrlTraffic } from './url-traffic.js';

const MOST_UNACKNOWLEDGED = 1000;
const TAKE_EVERY_MS = 100;
const QUOTED_BYTES = 200;

/** Queues the URLs that a browser service reports. A message is acknowledged only once its URL is safe. */
@bean('org.archive.crawler.frontier.AMQPUrlReceiver')
export class UrlReceiver implements LifeCycle {
  static readonly ignoresLazyInit = true;
  readonly amqpUri = setting(string, LOCAL_BROKER, 'The broker, with its login and virtual host.', BROKER_URI);
  readonly exchange = setting(string, 'umbra', 'The direct exchange that the queue is bound to.');
  readonly queueName = setting(string, 'requests', "The broker's queue, and its routing key.");
  readonly durable = setting(boolean, false, "Declares a queue that survives the broker's restart.");
  readonly autoDelete = setting(boolean, true, 'Declares a queue that goes, with its messages, when the crawler does.');
  readonly forceFetch = setting(boolean, false, 'Fetches received URLs even if they were seen before.');
  readonly candidates = autowired(CandidatesProcessor, 'Its candidate chain decides which of them are queued.');
  readonly crawlController = autowired(CrawlController, 'Not used.', { optional: true });

  readonly #inbox: [ConfirmChannel, ConsumeMessage][] = [];
  /** Their URLs are committed. */
  readonly #unacknowledged: [ConfirmChannel, ConsumeMessage][] = [];
  #main!: MainContext;
  #broker!: Broker;
  #traffic!: UrlTraffic;

  async startOnMain(main: MainContext): Promise<void> {
    this.#main = main;
    this.#traffic = urlTrafficOf(main.state);
    if (main.resumed && this.autoDelete.value)
      main.log(
        'WARNING',
        `The broker deleted the queue ${this.queueName.value} when the crawler stopped, so the URLs that were in it or came since are lost. AMQPUrlReceiver keeps them with autoDelete=false.`,
      );
    const broker = (this.#broker = new Broker(this.amqpUri.value, main, (channel) => this.#subscribe(channel)));
    // The queue must exist before the first URL is published, or the answers to it would be dropped.
    await broker.use();
    main.every(TAKE_EVERY_MS, async () => {
      await this.#takeInbox();
      if (!broker.isResting) await broker.use();
    });
  }

  async stopOnMain(): Promise<void> {
    // A node does not wait for Kafka once it is stopping, but has sent its last URLs by now.
    await this.#acknowledge();
    await this.#broker.close();
  }

  async #subscribe(channel: ConfirmChannel): Promise<void> {
    const [exchange, queue] = [this.exchange.value, this.queueName.value];
    await channel.assertExchange(exchange, 'direct', { durable: true });
    await channel.assertQueue(queue, { durable: this.durable.value, autoDelete: this.autoDelete.value });
    await channel.bindQueue(queue, exchange, queue);
    await channel.prefetch(MOST_UNACKNOWLEDGED);
    await channel.consume(queue, (message) => {
      if (message) this.#inbox.push([channel, message]);
      else this.#broker.fail(new Error(`it deleted the queue ${queue}`));
    });
  }

  async #takeInbox(): Promise<void> {
    const main = this.#main;
    // While the crawl prepares, the scope does not have its seeds yet.
    if (this.#inbox.length === 0 || main.control.isStopping || ['NASCENT', 'PREPARING'].includes(main.control.state))
      return;
    const taken = this.#inbox.splice(0);
    for (const [, { content }] of taken) this.#take(content);
    await main.breathe();
    await main.commit();
    this.#unacknowledged.push(...taken);
    await this.#acknowledge();
  }

  async #acknowledge(): Promise<void> {
    // Until Kafka has the URLs, they would be lost with this node.
    if (this.#unacknowledged.length === 0 || !(await this.#main.shared())) return;
    for (const [channel, message] of this.#unacknowledged.splice(0)) {
      try {
        channel.ack(message);
      } catch {
        // The channel has closed since, so the broker delivers the message again.
      }
    }
  }

  #take(body: Buffer): void {
    const quoted = (): string => JSON.stringify(body.toString('utf8', 0, QUOTED_BYTES));
    try {
      const uri = readUrlMessage(body);
      if (uri === undefined) return this.#main.log('INFO', `An AMQP message is not for a GET: ${quoted()}`);
      this.#offer(uri);
      this.#traffic.received++;
    } catch (error) {
      // That ends the crawl, and the broker keeps the message.
      if (error instanceof StoreError) throw error;
      this.#main.log('WARNING', `An AMQP message is dropped (${(error as Error).message}): ${quoted()}`);
    }
  }

  #offer(uri: CrawlUri): void {
    const { sheetOverlaysManager, candidateChain } = this.candidates.value;
    uri.forceFetch ||= this.forceFetch.value;
    uri.visit.annotate(RECEIVED_NOTE);
    sheetOverlaysManager.value.applyTo(uri);
    candidateChain.value.run(uri);
    if (uri.status < 0) return;
    if (uri.isSeed) {
      uri.forceFetch = true;
      uri.directive = Math.min(uri.directive, Directive.Medium);
    }
    this.#main.queueLink(uri);
  }
}
