import { bean, int, perUri } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { UriPrecedencePolicy } from './uri-precedence-policy.js';

/** Gives every URI the same precedence, unless a sheet changes it. */
@bean('org.archive.crawler.frontier.precedence.BaseUriPrecedencePolicy')
export class BasePrecedencePolicy extends UriPrecedencePolicy {
  readonly basePrecedence = perUri(int, 1, 'The precedence to start from.');

  precedenceOf(uri: CrawlUri): number {
    return this.basePrecedence.for(uri);
  }
}
