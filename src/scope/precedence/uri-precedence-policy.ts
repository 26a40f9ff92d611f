import type { CrawlUri } from '../../crawl/index.js';

/** Ranks a URI among those of its queue that have the same directive; lower goes first. */
export abstract class UriPrecedencePolicy {
  abstract precedenceOf(uri: CrawlUri): number;
}
