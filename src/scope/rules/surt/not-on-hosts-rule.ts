import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { OnHostsRule } from './on-hosts-rule.js';

/** Holds for URIs on other hosts than those of the seeds and of its own list. */
@bean('org.archive.modules.deciderules.surt.NotOnHostsDecideRule')
export class NotOnHostsRule extends OnHostsRule {
  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
