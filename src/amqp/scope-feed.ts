import { autowired, bean, NO_OVERLAY, setting, simpleNameOf, string } from '../container/index.js';
import { Delivery, Frontier, type CrawlUri, type Decision, type MainContext } from '../crawl/index.js';
import { isoMillis } from '../java/index.js';
import { RuleSequence } from '../scope/index.js';
import { openAmqpOutbox } from './amqp-courier.js';
import { BROKER_URI, LOCAL_BROKER } from './broker.js';
import { hostFieldOf } from './crawl-log-json.js';
import type { MessageOutbox } from './message-outbox.js';
import { Routes, type Destination } from './routes.js';

/** A sequence of rules that sends each of its decisions to a broker. */
@bean('org.archive.modules.deciderules.DecideRuleSequenceWithAMQPFeed')
export class ScopeFeed extends RuleSequence {
  readonly amqpUri = setting(string, LOCAL_BROKER, 'The broker, with its login and virtual host.', BROKER_URI);
  readonly exchange = setting(string, 'heritrix.realTimeFeed', 'The direct exchange to publish to.');
  readonly routingKey = setting(string, 'scopeLog', 'The routing key of each message.');
  readonly frontier = autowired(Frontier, 'Unsent messages are kept beside its state.');

  readonly decisions = new Delivery<object>((message) =>
    this.#outbox.add(this.#routes.destinationOf(NO_OVERLAY), message),
  );

  readonly #routes = new Routes(this);
  #outbox!: MessageOutbox<Destination>;

  override async startOnMain(main: MainContext): Promise<void> {
    await super.startOnMain(main);
    this.#outbox = await openAmqpOutbox(main, this.frontier.value.stateFolder, this.#routes);
  }

  beforeStopOnMain(): Promise<void> {
    return this.#outbox.close();
  }

  protected override decided(uri: CrawlUri, result: Decision, decisiveRuleNo: number): void {
    const rule = this.rules.for(uri)[decisiveRuleNo];
    this.decisions.send(uri, {
      timestamp: isoMillis(Date.now()),
      decisiveRuleNo,
      decisiveRule: rule ? simpleNameOf(rule) : null,
      result,
      url: uri.uri.href,
      host: hostFieldOf(uri),
      sourceSeed: uri.sourceTag,
      via: uri.via?.href ?? '',
    });
  }
}
