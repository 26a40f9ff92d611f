import { bean, int, perUri } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { SurtQueuePolicy } from './surt-queue-policy.js';

/** Names queues after the first labels of the SURT, so that subdomains share one. */
@bean('org.archive.crawler.frontier.SurtAuthorityQueueAssignmentPolicyWithLimits')
export class LimitedSurtQueuePolicy extends SurtQueuePolicy {
  readonly limit = perUri(int, -1, 'How many labels count, from the top-level domain; 0 or less for all.');

  protected override siteKeyOf(uri: CrawlUri): string {
    const key = super.siteKeyOf(uri);
    const limit = this.limit.for(uri);
    if (limit <= 0) return key;
    const portStart = key.includes('#') ? key.indexOf('#') : key.length;
    const labels = key.slice(0, portStart).replace(/,$/, '').split(',');
    return labels.length <= limit ? key : `${labels.slice(0, limit).join(',')},${key.slice(portStart)}`;
  }
}
