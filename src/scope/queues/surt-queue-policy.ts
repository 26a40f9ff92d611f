import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { factsOf } from '../uri-facts.js';
import { AuthorityQueuePolicy, DEFAULT_QUEUE } from './authority-queue-policy.js';

/** Names queues like `org,example,www,#8080`. HTTP and HTTPS share one. */
@bean('org.archive.crawler.frontier.SurtAuthorityQueueAssignmentPolicy')
export class SurtQueuePolicy extends AuthorityQueuePolicy {
  protected siteKeyOf({ policyBasis }: CrawlUri): string {
    const site = policyBasis.root ?? policyBasis;
    return (factsOf(site).surtQueueKey ??= keyInSurt(site.surt));
  }
}

function keyInSurt(surt: string): string {
  const open = surt.indexOf('://(');
  const start = open + '://('.length;
  const end = surt.indexOf(')');
  return open < 0 || start >= end ? DEFAULT_QUEUE : surt.slice(start, end).replaceAll(':', '#');
}
