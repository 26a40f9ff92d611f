import { bean, boolean, perUri } from '../../container/index.js';
import { type CrawlUri, Hop } from '../../crawl/index.js';
import { BasePrecedencePolicy } from './base-precedence-policy.js';

/** URIs nearer to a seed go first. */
@bean('org.archive.crawler.frontier.precedence.HopsUriPrecedencePolicy')
export class HopsPrecedencePolicy extends BasePrecedencePolicy {
  readonly navlinksOnly = perUri(boolean, true, 'Counts only links, not embeds, redirects and the like.');

  override precedenceOf(uri: CrawlUri): number {
    const linksOnly = this.navlinksOnly.for(uri);
    let precedence = super.precedenceOf(uri);
    for (const hop of uri.hopPath) if (!linksOnly || hop === Hop.Link) precedence++;
    return precedence;
  }
}
