import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { UriPrecedencePolicy } from './uri-precedence-policy.js';

/** Cheaper URIs go first. */
@bean('org.archive.crawler.frontier.precedence.CostUriPrecedencePolicy')
export class CostPrecedencePolicy extends UriPrecedencePolicy {
  precedenceOf(uri: CrawlUri): number {
    return uri.cost;
  }
}
