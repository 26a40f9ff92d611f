import { bean, ignored, string } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { MatchesRegexRule } from './matches-regex-rule.js';

/** Holds where a regular expression does not match the whole URI. */
@bean('org.archive.modules.deciderules.NotMatchesRegexDecideRule')
export class NotMatchesRegexRule extends MatchesRegexRule {
  static readonly constructorArgs = ['givenName'];
  readonly givenName = ignored(string, '', 'Heritrix demands this constructor argument, and never reads it.');

  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
