import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { StatusMatchesRule } from './status-matches-rule.js';

/** Holds where a regular expression does not match the whole fetch status. */
@bean('org.archive.modules.deciderules.FetchStatusNotMatchesRegexDecideRule')
export class StatusNotMatchesRule extends StatusMatchesRule {
  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
