import { bean, int, perUri } from '../../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../../crawl/index.js';

/** Holds for fetch statuses from one bound to the other. */
@bean('org.archive.modules.deciderules.MatchesStatusCodeDecideRule')
export class StatusInRangeRule extends PredicatedRule {
  readonly lowerBound = perUri(int, 0, 'The lowest status of the range.');
  readonly upperBound = perUri(int, 600, 'The highest status of the range.');

  protected holds(uri: CrawlUri): boolean {
    return uri.status >= this.lowerBound.for(uri) && uri.status <= this.upperBound.for(uri);
  }
}
