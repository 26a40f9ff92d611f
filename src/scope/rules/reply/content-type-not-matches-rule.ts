import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { ContentTypeMatchesRule } from './content-type-matches-rule.js';

/** Holds where a regular expression does not match the whole Content-Type. */
@bean('org.archive.modules.deciderules.ContentTypeNotMatchesRegexDecideRule')
export class ContentTypeNotMatchesRule extends ContentTypeMatchesRule {
  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
