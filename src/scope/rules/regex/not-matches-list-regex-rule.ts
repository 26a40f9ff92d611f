import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { MatchesListRegexRule } from './matches-list-regex-rule.js';

/** Holds wherever `MatchesListRegexDecideRule` does not. */
@bean('org.archive.modules.deciderules.NotMatchesListRegexDecideRule')
export class NotMatchesListRegexRule extends MatchesListRegexRule {
  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
