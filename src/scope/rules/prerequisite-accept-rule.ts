import { bean } from '../../container/index.js';
import { type CrawlUri, DecideRule, type Decision, Hop } from '../../crawl/index.js';

/** Accepts what another URI must wait for, such as its DNS lookup and robots.txt. */
@bean('org.archive.modules.deciderules.PrerequisiteAcceptDecideRule')
export class PrerequisiteAcceptRule extends DecideRule {
  protected judge(uri: CrawlUri): Decision {
    return uri.lastHop === Hop.Prerequisite ? 'ACCEPT' : 'NONE';
  }
}
