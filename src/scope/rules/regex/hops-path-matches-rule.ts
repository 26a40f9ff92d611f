import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { MatchesRegexRule } from './matches-regex-rule.js';

/** Holds where a regular expression matches the whole hop path. */
@bean('org.archive.modules.deciderules.HopsPathMatchesRegexDecideRule')
export class HopsPathMatchesRule extends MatchesRegexRule {
  protected override textOf(uri: CrawlUri): string {
    return uri.hopPath;
  }
}
