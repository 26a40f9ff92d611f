import { bean } from '../../container/index.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';
import { mostFirst, type RowSorter } from './row-sorter.js';

/** How many successful URIs had each status, the most common first. */
@bean('org.archive.crawler.reporting.ResponseCodeReport')
export class ResponseCodeReport extends CrawlReport {
  readonly fileName = 'responsecode-report.txt';

  async *text({ records }: ReportSubject, sorter: RowSorter) {
    yield '[#urls] [rescode]\n';
    for await (const [code, { uris }] of records.statusCodes.entries()) sorter.add(mostFirst(uris), `${uris} ${code}`);
  }
}
