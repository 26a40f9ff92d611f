import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { MatchesRegexRule } from '../regex/matches-regex-rule.js';

/** Holds where a regular expression matches the whole Content-Type, which is `unknown` before the fetch. */
@bean('org.archive.modules.deciderules.ContentTypeMatchesRegexDecideRule')
export class ContentTypeMatchesRule extends MatchesRegexRule {
  protected override textOf(uri: CrawlUri): string {
    return uri.isVisited ? uri.visit.contentType : 'unknown';
  }
}
