import { anyValue, autowired, bean, beanOf, mapOf, optional, perUri, string } from '../container/index.js';
import { CrawlMetadata, Delivery, plainDatum, type CrawlUri, type MainContext } from '../crawl/index.js';
import { MessageProducer } from './message-producer.js';
import type { Destination } from './routes.js';
import { RECEIVED_NOTE, urlTrafficOf, type UrlTraffic } from './url-traffic.js';

/** Sends the URLs of pages to a broker, for a browser service such as Umbra to visit. */
@bean('org.archive.modules.AMQPPublishProcessor')
export class UrlPublisher extends MessageProducer {
  readonly exchange = perUri(string, 'umbra', 'The direct exchange to publish to.');
  readonly routingKey = perUri(string, 'urls', 'The routing key of each message.');
  readonly clientId = perUri(optional(string), 'requests', 'The routing key that the service is to answer with.');
  readonly extraInfo = perUri(optional(mapOf(anyValue)), null, 'Further fields for each message.');
  readonly userAgentProvider = perUri(
    optional(beanOf(CrawlMetadata)),
    null,
    "The source of the user agent, if not the job's metadata.",
  );
  readonly jobMetadata = autowired(CrawlMetadata, 'The usual source of the user agent.');

  readonly published = new Delivery<[Destination, object]>(([destination, message]) => {
    this.outbox.add(destination, message);
    this.#traffic.published++;
  });

  #traffic!: UrlTraffic;

  override startOnMain(main: MainContext): Promise<void> {
    this.#traffic = urlTrafficOf(main.state);
    return super.startOnMain(main);
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    const isReceived = uri.isVisited && uri.visit.annotations.includes(RECEIVED_NOTE);
    return !isReceived && /^https?$/.test(uri.uri.scheme) && uri.uri.path !== '/robots.txt';
  }

  protected handle(uri: CrawlUri): void {
    const inherited =
      uri.inherited &&
      Object.fromEntries(Object.entries(uri.inherited).map(([key, datum]) => [key, plainDatum(datum)]));
    const message = {
      url: uri.uri.href,
      clientId: this.clientId.for(uri),
      ...(asJson(this.extraInfo.for(uri)) as object | undefined),
      metadata: {
        pathFromSeed: uri.hopPath,
        // Heritrix passes on the list of inherited keys as one of them.
        heritableData: inherited ? { ...inherited, heritable: [...Object.keys(inherited), 'heritable'] } : {},
        userAgent: (this.userAgentProvider.for(uri) ?? this.jobMetadata.value).userAgentFor(uri),
      },
    };
    this.published.send(uri, [this.destinationOf(uri), message]);
    uri.visit.annotate('sentToAMQP');
  }
}

function asJson(value: unknown): unknown {
  if (Array.isArray(value) || value instanceof Set) return [...(value as Iterable<unknown>)].map(asJson);
  if (!(value instanceof Map)) return value;
  return Object.fromEntries([...(value as Map<string, unknown>)].map(([key, item]) => [key, asJson(item)]));
}
