import { boolean, setting } from '../../container/index.js';
import type { CrawlControl, CrawlController, ServerCache, Tally } from '../../crawl/index.js';
import type { CrawlRecords } from '../statistics/crawl-records.js';
import type { Snapshot } from '../statistics/snapshot.js';
import type { RowSorter } from './row-sorter.js';

/** What a report can tell of. */
export interface ReportSubject {
  controller: CrawlController;
  control: CrawlControl;
  /** Awaited before the state is read by key. */
  readable: () => Promise<void>;
  hosts: ServerCache['hosts'];
  records: CrawlRecords;
  crawled: Readonly<Tally>;
  snapshot: Snapshot;
  hasEnded: boolean;
}

/** One file of the reports folder. */
export abstract class CrawlReport {
  readonly shouldReportAtEndOfCrawl = setting(boolean, true, 'Writes the report when the crawl ends.');
  readonly shouldReportDuringCrawl = setting(boolean, true, 'Offers the report to the operator during the crawl.');

  abstract readonly fileName: string;

  /** The report in pieces, line ends included. The rows that it gives to `sorter` follow them. */
  abstract text(subject: ReportSubject, sorter: RowSorter): Iterable<string> | AsyncIterable<string>;
}
