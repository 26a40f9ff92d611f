import { bean } from '../../container/index.js';
import { hashBucket } from '../hash-bucket.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';
import { skipIfHurriedAfter } from './hurry.js';
import { mostFirst, type RowSorter } from './row-sorter.js';

const sourceOf = (sourceAndHost: string): string => sourceAndHost.slice(0, sourceAndHost.indexOf(' '));

/** For each source tag, how many URIs it led to on each host. */
@bean('org.archive.crawler.reporting.SourceTagsReport')
export class SourceTagsReport extends CrawlReport {
  readonly fileName = 'source-report.txt';

  async *text({ control, records: { sourceHosts } }: ReportSubject, sorter: RowSorter) {
    let [entries, sources] = [0, 0];
    let last: string | undefined;
    for await (const [key] of sourceHosts.entries()) {
      if (sourceOf(key) !== last) sources++;
      last = sourceOf(key);
      skipIfHurriedAfter(++entries, control);
    }
    yield sources > 0 ? '[source] [host] [#urls]\n' : "No source tag information. (Is 'sourceTagSeeds' enabled?)\n";
    for await (const [key, { uris }] of sourceHosts.entries()) {
      const source = sourceOf(key);
      const place = String(hashBucket(source, sources)).padStart(10, '0');
      sorter.add(`${place}${source} ${mostFirst(uris)}`, `${key} ${uris}`);
    }
  }
}
