import {
  autowired,
  bean,
  boolean,
  enumOf,
  mapOf,
  optional,
  path,
  setting,
  string,
  type Report,
} from '../container/index.js';
import { Effect, Processor, ServerCache, type CrawlUri, type LifeCycle, type MainContext } from '../crawl/index.js';
import { dispositionOf, FrontierSettings } from '../frontier/index.js';
import {
  accessOf,
  brokersFault,
  KafkaError,
  PASSWORD_VARIABLE,
  SASL_MECHANISMS,
  type KafkaAccess,
} from '../kafka/index.js';
import { crawlLogJson } from './crawl-log-json.js';
import { isNameless } from './is-nameless.js';
import { KafkaCourier, type Topic } from './kafka-courier.js';
import { MessageOutbox } from './message-outbox.js';
import { KAFKA_OUTBOX } from './unclaimed-outboxes.js';

/** Sends each line of crawl.log to a Kafka topic, as JSON. It belongs at the end of the disposition chain. */
@bean('org.archive.modules.postprocessor.KafkaCrawlLogFeed')
export class KafkaCrawlLogFeed extends Processor implements LifeCycle {
  readonly brokerList = setting(string, 'localhost:9092', 'The brokers, between commas.', { check: brokersFault });
  readonly topic = setting(string, 'heritrix-crawl-log', 'The topic to write to.', {
    check: (name) =>
      /^[\w.-]{1,249}$/.test(name) ? undefined : 'expected letters, digits, dots, hyphens or underscores',
  });
  readonly extraFields = setting(optional(mapOf(string)), null, 'Further fields for each message.');
  readonly dumpPendingAtClose = setting(boolean, false, 'Also sends the URIs that are still queued at the end.');
  readonly useTls = setting(boolean, false, 'Speaks TLS to the brokers.');
  readonly caFile = setting(
    optional(path),
    null,
    "Certificates (PEM) to trust in place of the system's. It implies TLS.",
  );
  readonly saslMechanism = setting(optional(enumOf(...SASL_MECHANISMS)), null, 'How to log in to the brokers.');
  readonly saslUser = setting(
    optional(string),
    null,
    `Whom to log in as. The password is read from ${PASSWORD_VARIABLE}.`,
  );
  readonly frontier = autowired(FrontierSettings, 'Unsent messages are kept beside its state.');
  readonly serverCache = autowired(ServerCache, 'Not used: the host is read from the URI.', { optional: true });

  readonly done = new Effect<undefined>((_, uri) => this.#add(uri));

  #main!: MainContext;
  #outbox!: MessageOutbox<Topic>;

  checkBeforeLaunch(report: Report): void {
    try {
      this.#access();
    } catch (error) {
      if (!(error instanceof KafkaError)) throw error;
      report(error.message);
    }
  }

  async startOnMain(main: MainContext): Promise<void> {
    this.#main = main;
    const courier = new KafkaCourier(this.#access(), () => this.topic.value, main);
    const name = KAFKA_OUTBOX + this.beanName;
    this.#outbox = await MessageOutbox.open(main, this.frontier.value.stateFolder, name, courier);
  }

  async beforeStopOnMain(): Promise<void> {
    if (this.dumpPendingAtClose.value && !this.#main.isInterrupted())
      for await (const uri of this.frontier.value.pending()) this.#add(uri);
    await this.#outbox.close();
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    return dispositionOf(uri, this.frontier.value.maxRetries.for(uri)) !== 'retried';
  }

  protected handle(uri: CrawlUri): void {
    this.done.emit(uri, undefined);
  }

  #add(uri: CrawlUri): void {
    this.#outbox.add(isNameless(this) ? this.topic.value : null, crawlLogJson(uri, this.extraFields.value));
  }

  #access(): KafkaAccess {
    return accessOf({
      brokers: this.brokerList.value,
      tls: this.useTls.value,
      caFile: this.caFile.value?.resolve(),
      mechanism: this.saslMechanism.value,
      user: this.saslUser.value,
    });
  }
}
