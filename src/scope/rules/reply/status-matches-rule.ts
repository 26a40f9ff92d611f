import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { MatchesRegexRule } from '../regex/matches-regex-rule.js';

/** Holds where a regular expression matches the whole fetch status. */
@bean('org.archive.modules.deciderules.FetchStatusMatchesRegexDecideRule')
export class StatusMatchesRule extends MatchesRegexRule {
  protected override textOf(uri: CrawlUri): string {
    return String(uri.status);
  }
}
