import { autowired, bean, setting, simpleNameOf, string } from '../container/index.js';
import { Delivery, Frontier, type CrawlUri, type Decision, type MainContext } from '../crawl/index.js';
import { isoMillis } from '../java/index.js';
import { RuleSequence } from '../scope/index.js';
import { AmqpCourier, type Destination } from './amqp-courier.js';
import { BROKER_URI, LOCAL_BROKER } from './broker.js';
import { hostFieldOf } from './crawl-log-json.js';
import { MessageOutbox, nameOfNameless } from './message-outbox.js';

/** A sequence of rules that sends each of its decisions to a broker. */
@bean('org.archive.modules.deciderules.DecideRuleSequenceWithAMQPFeed')
export class ScopeFeed extends RuleSequence {
  readonly amqpUri = setting(string, LOCAL_BROKER, 'The broker, with its login and virtual host.', BROKER_URI);
  readonly exchange = setting(string, 'heritrix.realTimeFeed', 'The direct exchange to publish to.');
  readonly routingKey = setting(string, 'scopeLog', 'The routing key of each message.');
  readonly frontier = autowired(Frontier, 'Unsent messages are kept beside its state.');

  readonly decisions = new Delivery<object>((message) => this.#outbox.add([], message));

  #outbox!: MessageOutbox<Destination>;

  override async startOnMain(main: MainContext): Promise<void> {
    await super.startOnMain(main);
    const { stateFolder } = this.frontier.value;
    const name =
      this.beanName || (await nameOfNameless(main, stateFolder, this.decisions.alone.name, this.exchange.value));
    const courier = new AmqpCourier(this.amqpUri.value, () => [this.exchange.value, this.routingKey.value], main);
    this.#outbox = await MessageOutbox.open(main, stateFolder, name, courier);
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
