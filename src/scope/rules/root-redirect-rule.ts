import { bean } from '../../container/index.js';
import { type CrawlUri, Hop, PredicatedRule } from '../../crawl/index.js';

/** Holds for a redirect from a site's root to the same site, give or take a `www`, and makes its target a seed. */
@bean('org.archive.modules.deciderules.AddRedirectFromRootServerToScope')
export class RootRedirectRule extends PredicatedRule {
  protected holds(uri: CrawlUri): boolean {
    if (uri.lastHop !== Hop.Redirect || uri.via?.decodedPath !== '/') return false;
    const site = uri.uri.hostBasename;
    if (site === undefined || site !== uri.via.hostBasename) return false;
    uri.isSeed = true;
    return true;
  }
}
