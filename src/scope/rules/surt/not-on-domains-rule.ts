import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { OnDomainsRule } from './on-domains-rule.js';

/** Holds for URIs outside the domains of the seeds and of its own list. */
@bean('org.archive.modules.deciderules.surt.NotOnDomainsDecideRule')
export class NotOnDomainsRule extends OnDomainsRule {
  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
