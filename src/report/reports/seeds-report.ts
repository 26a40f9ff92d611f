import { bean } from '../../container/index.js';
import { asColumn } from '../escape-text.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';
import { mostFirst, type RowSorter } from './row-sorter.js';

/** Heritrix breaks ties by the stored form of a record, in which a text's length precedes it. */
const byLength = (text: string): string => String(text.length).padStart(5, '0');

/** What became of each seed, with those that need attention first. */
@bean('org.archive.crawler.reporting.SeedsReport')
export class SeedsReport extends CrawlReport {
  readonly fileName = 'seeds-report.txt';

  async *text({ records }: ReportSubject, sorter: RowSorter) {
    yield '[code] [status] [seed] [redirect]\n';
    for await (const { seed: url, status, redirect } of records.seeds.all()) {
      const seed = asColumn(url);
      const target = redirect === undefined ? '' : ` ${asColumn(redirect)}`;
      // Heritrix quirk: 1, which is a lookup's success, goes with the statuses of no reply.
      const key = (status > 1 ? 'b' : 'a') + mostFirst(status) + byLength(target) + target + byLength(seed);
      sorter.add(key, `${status} ${status > 0 ? 'CRAWLED' : 'NOTCRAWLED'} ${seed}${target}`);
    }
  }
}
