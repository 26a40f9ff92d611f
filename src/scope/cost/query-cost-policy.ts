import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { CostPolicy } from './cost-policy.js';

/** A URI costs 1, or 2 with a query, or 3 if it was found on the same page with another query. */
@bean('org.archive.crawler.frontier.WagCostAssignmentPolicy')
export class QueryCostPolicy extends CostPolicy {
  costOf({ uri, via }: CrawlUri): number {
    if (uri.query === undefined) return 1;
    return via?.href.startsWith(uri.href.slice(0, uri.href.indexOf('?'))) ? 3 : 2;
  }
}
