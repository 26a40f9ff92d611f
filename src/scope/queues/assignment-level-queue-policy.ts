import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { assignmentLevelOf } from '../../uri/index.js';
import { SurtQueuePolicy } from './surt-queue-policy.js';

/** Gives one queue to a registered domain with all its subdomains and ports. */
@bean('org.archive.crawler.frontier.AssignmentLevelSurtQueueAssignmentPolicy')
export class AssignmentLevelQueuePolicy extends SurtQueuePolicy {
  protected override siteKeyOf(uri: CrawlUri): string {
    // Heritrix quirk: a key that cannot be cut back, such as an IP address, gets its parallel suffix twice.
    return assignmentLevelOf(super.siteKeyOf(uri) + this.parallelSuffixOf(uri));
  }
}
