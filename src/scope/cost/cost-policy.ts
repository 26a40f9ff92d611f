import type { CrawlUri } from '../../crawl/index.js';

/** Says how much of its queue's budget a URI spends. */
export abstract class CostPolicy {
  abstract costOf(uri: CrawlUri): number;
}
