import { autowired, bean, perUri, string } from '../../container/index.js';
import { type CrawlUri, hostKeyOf, ServerCache } from '../../crawl/index.js';
import { javaStringHash } from '../../java/index.js';
import { HostAddresses } from '../host-addresses.js';
import { QueuePolicy } from './queue-policy.js';

const NAME_MASK = 1023;
const ADDRESS_BUCKETS = 1021;

/** Spreads hosts over about 2,000 queues: by IP address once that is known, and by name until then. */
@bean('org.archive.crawler.frontier.BucketQueueAssignmentPolicy')
export class BucketQueuePolicy extends QueuePolicy {
  override readonly forceQueueAssignment = perUri(string, '', 'As in Heritrix, this policy pays it no heed.');
  readonly serverCache = autowired(ServerCache, 'Knows the addresses of hosts.');
  readonly #addresses = new HostAddresses();

  queueKeyOf(uri: CrawlUri): string {
    const host = hostKeyOf(uri.uri);
    if (host === undefined) return 'NO-HOST';
    const address = this.#addresses.of(uri, this.serverCache.value);
    if (address === undefined) return `NO-IP-${Math.abs(javaStringHash(host)) & NAME_MASK}`;
    const signed = address.split('.').reduce((bits, byte) => (bits << 8) | Number(byte), 0);
    return String(Math.abs(signed) % ADDRESS_BUCKETS);
  }
}
