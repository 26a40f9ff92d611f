import { autowired, bean } from '../../container/index.js';
import { type CrawlUri, ServerCache } from '../../crawl/index.js';
import { HostAddresses } from '../host-addresses.js';
import { HostnameQueuePolicy } from './hostname-queue-policy.js';

/** Names a queue after the host's IP address once that is known, and after its name until then. */
@bean('org.archive.crawler.frontier.IPQueueAssignmentPolicy')
export class IpQueuePolicy extends HostnameQueuePolicy {
  readonly serverCache = autowired(ServerCache, 'Knows the addresses of hosts.');
  readonly #addresses = new HostAddresses();

  override queueKeyOf(uri: CrawlUri): string {
    return this.#addresses.of(uri, this.serverCache.value) ?? super.queueKeyOf(uri);
  }
}
