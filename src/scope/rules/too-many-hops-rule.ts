import { bean, int, perUri } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { RejectingRule } from './rejecting-rule.js';

/** Rejects URIs that lie too many hops from a seed. */
@bean('org.archive.modules.deciderules.TooManyHopsDecideRule')
export class TooManyHopsRule extends RejectingRule {
  readonly maxHops = perUri(int, 20, 'The most hops that a URI may be from its seed.');

  protected holds(uri: CrawlUri): boolean {
    return uri.hopCount > this.maxHops.for(uri);
  }
}
