import { bean, pattern, perUri } from '../../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../../crawl/index.js';
import type { JavaPattern } from '../../../java/index.js';

/** Holds where a regular expression matches the whole URI. */
@bean('org.archive.modules.deciderules.MatchesRegexDecideRule')
export class MatchesRegexRule extends PredicatedRule {
  readonly regex = perUri(pattern, '.', 'It must match the whole text.');

  protected holds(uri: CrawlUri): boolean {
    return this.patternFor(uri).matches(this.textOf(uri));
  }

  protected patternFor(uri: CrawlUri): JavaPattern {
    return this.regex.for(uri);
  }

  protected textOf(uri: CrawlUri): string {
    return uri.uri.href;
  }
}
