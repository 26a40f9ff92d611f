import { bean, int, perUri } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { HostnameQueuePolicy } from './hostname-queue-policy.js';

/** Names queues after the last labels of the host, so that subdomains share one. */
@bean('org.archive.crawler.frontier.HostnameQueueAssignmentPolicyWithLimits')
export class LimitedHostnameQueuePolicy extends HostnameQueuePolicy {
  readonly limit = perUri(int, -1, 'How many labels count, from the top-level domain; 0 or less for all.');

  protected override siteKeyOf(uri: CrawlUri): string {
    const key = super.siteKeyOf(uri);
    const limit = this.limit.for(uri);
    return limit <= 0 ? key : key.split('.').slice(-limit).join('.');
  }
}
