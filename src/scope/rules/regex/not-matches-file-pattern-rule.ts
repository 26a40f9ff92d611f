import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { MatchesFilePatternRule } from './matches-file-pattern-rule.js';

/** Holds for URIs that do not end in the extension of a kind of file. */
@bean('org.archive.modules.deciderules.NotMatchesFilePatternDecideRule')
export class NotMatchesFilePatternRule extends MatchesFilePatternRule {
  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
