import { autowired, bean } from '../../../container/index.js';
import { CrawlController, type CrawlUri, UriPreparer } from '../../../crawl/index.js';
import { MatchesRegexRule } from './matches-regex-rule.js';

/** Holds where a regular expression matches the whole name of the URI's queue. */
@bean('org.archive.crawler.deciderules.ClassKeyMatchesRegexDecideRule')
export class QueueKeyMatchesRule extends MatchesRegexRule {
  readonly preparer = autowired(UriPreparer, 'Assigns URIs to queues.');
  readonly crawlController = autowired(CrawlController, 'Not used: the preparer is asked.', { optional: true });

  protected override textOf(uri: CrawlUri): string {
    return this.preparer.value.queueKeyOf(uri);
  }
}
