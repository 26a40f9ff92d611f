import { bean, boolean, long, pattern, perUri, setting } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { fingerprint64 } from '../../java/index.js';
import { assignmentLevelOf } from '../../uri/index.js';
import { CrawlMapper } from './crawl-mapper.js';

/** Gives each queue to one of the crawlers 0, 1, 2 and so on, by the same hash as Heritrix. */
@bean('org.archive.crawler.processor.HashCrawlMapper')
export class HashCrawlMapper extends CrawlMapper {
  readonly crawlerCount = setting(long, 1, 'The number of crawlers.', { min: 1 });
  readonly usePublicSuffixesRegex = perUri(boolean, true, 'Keeps all queues of a registered domain together.');
  readonly reducePrefixRegex = perUri(pattern, '', "Otherwise, only its first match in the queue's name is hashed.");

  protected crawlerOf(queueKey: string, uri: CrawlUri): string {
    const remainder = fingerprint64(this.#reduce(queueKey, uri)) % BigInt(this.crawlerCount.value);
    return String(remainder < 0 ? -remainder : remainder);
  }

  #reduce(queueKey: string, uri: CrawlUri): string {
    if (this.usePublicSuffixesRegex.for(uri)) return assignmentLevelOf(queueKey);
    const regex = this.reducePrefixRegex.for(uri);
    return (String(regex) === '' ? undefined : regex.exec(queueKey)?.[0]) ?? queueKey;
  }
}
