import { bean } from '../../container/index.js';
import { type CrawlUri, DecideRule, type Decision } from '../../crawl/index.js';

/** Accepts seeds. */
@bean('org.archive.modules.deciderules.SeedAcceptDecideRule')
export class SeedAcceptRule extends DecideRule {
  protected judge(uri: CrawlUri): Decision {
    return uri.isSeed ? 'ACCEPT' : 'NONE';
  }
}
