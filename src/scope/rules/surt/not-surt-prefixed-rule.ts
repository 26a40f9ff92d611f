import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { SurtPrefixedRule } from './surt-prefixed-rule.js';

/** Holds for URIs that are under none of the SURT prefixes. */
@bean('org.archive.modules.deciderules.surt.NotSurtPrefixedDecideRule')
export class NotSurtPrefixedRule extends SurtPrefixedRule {
  protected override holds(uri: CrawlUri): boolean {
    return !super.holds(uri);
  }
}
