import { bean, boolean, optional, pattern, perUri } from '../../container/index.js';
import { type CrawlUri, Status, type Step } from '../../crawl/index.js';
import { Scoper } from './scoper.js';

/** A last check before a queued URI is fetched, for rules that changed while it waited. */
@bean('org.archive.crawler.prefetch.Preselector')
export class Preselector extends Scoper {
  readonly recheckScope = perUri(boolean, false, 'Asks the scope again.');
  readonly blockAll = perUri(boolean, false, 'Blocks every URI.');
  readonly blockByRegex = perUri(optional(pattern), '', 'Blocks URIs that match it as a whole.');
  readonly allowByRegex = perUri(optional(pattern), '', 'Blocks URIs that do not match it as a whole.');

  protected handle(uri: CrawlUri): Step {
    if (this.#isBlocked(uri)) uri.status = Status.BlockedByUser;
    else if (this.recheckScope.for(uri) && !this.isInScope(uri)) uri.status = Status.OutOfScope;
    else return;
    return 'finish';
  }

  #isBlocked(uri: CrawlUri): boolean {
    return (
      this.blockAll.for(uri) ||
      this.allowByRegex.for(uri)?.matches(uri.uri.href) === false ||
      this.blockByRegex.for(uri)?.matches(uri.uri.href) === true
    );
  }
}
