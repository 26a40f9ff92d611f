import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { RejectingRule } from '../rejecting-rule.js';

/** Rejects URIs whose content is the same as in an earlier capture. */
@bean('org.archive.modules.deciderules.recrawl.IdenticalDigestDecideRule')
export class IdenticalDigestRule extends RejectingRule {
  protected holds(uri: CrawlUri): boolean {
    return uri.isVisited && uri.visit.revisit?.profile.endsWith('/revisit/identical-payload-digest') === true;
  }
}
