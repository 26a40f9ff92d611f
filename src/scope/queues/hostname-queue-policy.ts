import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { AuthorityQueuePolicy } from './authority-queue-policy.js';

/** Names queues like `www.example.org#443`. HTTP and HTTPS get one each. */
@bean('org.archive.crawler.frontier.HostnameQueueAssignmentPolicy')
export class HostnameQueuePolicy extends AuthorityQueuePolicy {
  protected siteKeyOf({ policyBasis }: CrawlUri): string {
    const site = policyBasis.authorityMinusUserinfo;
    if (!site) return '';
    const hasImpliedPort = policyBasis.scheme === 'https' && !/.:\d+$/.test(site);
    return site.replaceAll(':', '#') + (hasImpliedPort ? '#443' : '');
  }
}
