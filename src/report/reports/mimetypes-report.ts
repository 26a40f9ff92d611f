import { bean } from '../../container/index.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';
import { mostFirst, type RowSorter } from './row-sorter.js';

/** The URIs and bytes of each MIME type, the most common first. */
@bean('org.archive.crawler.reporting.MimetypesReport')
export class MimetypesReport extends CrawlReport {
  readonly fileName = 'mimetype-report.txt';

  async *text({ records }: ReportSubject, sorter: RowSorter) {
    yield '[#urls] [#bytes] [mime-types]\n';
    for await (const [type, { uris, bytes }] of records.mimeTypes.entries()) {
      sorter.add(mostFirst(uris) + type, `${uris} ${bytes} ${type}`);
    }
  }
}
