import { bean } from '../../container/index.js';
import { asColumn } from '../escape-text.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';
import { mostFirst, type RowSorter } from './row-sorter.js';

/** What became of each seed, with those that need attention first. */
@bean('org.archive.crawler.reporting.SeedsReport')
export class SeedsReport extends CrawlReport {
  readonly fileName = 'seeds-report.txt';

  async *text({ records }: ReportSubject, sorter: RowSorter) {
    yield '[code] [status] [seed] [redirect]\n';
    for await (const { seed, status, redirect } of records.seeds.all()) {
      const target = redirect === undefined ? '' : ` ${asColumn(redirect)}`;
      // Heritrix quirk: 1, which is a lookup's success, goes with the statuses of no reply.
      const key = (status > 1 ? 'b' : 'a') + mostFirst(status) + target;
      sorter.add(key, `${status} ${status > 0 ? 'CRAWLED' : 'NOTCRAWLED'} ${asColumn(seed)}${target}`);
    }
  }
}
