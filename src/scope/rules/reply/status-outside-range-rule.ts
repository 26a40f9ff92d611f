import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { StatusInRangeRule } from './status-in-range-rule.js';

/** Holds for fetch statuses outside a range. Heritrix quirk: the bounds themselves count as outside. */
@bean('org.archive.modules.deciderules.NotMatchesStatusCodeDecideRule')
export class StatusOutsideRangeRule extends StatusInRangeRule {
  protected override holds(uri: CrawlUri): boolean {
    return uri.status <= this.lowerBound.for(uri) || uri.status >= this.upperBound.for(uri);
  }
}
