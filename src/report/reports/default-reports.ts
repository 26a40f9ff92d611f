import type { CrawlReport } from './crawl-report.js';
import { CrawlSummaryReport } from './crawl-summary-report.js';
import { FrontierSummaryReport } from './frontier-summary-report.js';
import { HostsReport } from './hosts-report.js';
import { MimetypesReport } from './mimetypes-report.js';
import { ProcessorsReport } from './processors-report.js';
import { ResponseCodeReport } from './response-code-report.js';
import { SeedsReport } from './seeds-report.js';
import { SourceTagsReport } from './source-tags-report.js';
import { ToeThreadsReport } from './toe-threads-report.js';

/** As in Heritrix, a job has to ask for the list of non-empty queues. */
export const defaultReports = (): CrawlReport[] => [
  new CrawlSummaryReport(),
  new SeedsReport(),
  new HostsReport(),
  new SourceTagsReport(),
  new MimetypesReport(),
  new ResponseCodeReport(),
  new ProcessorsReport(),
  new FrontierSummaryReport(),
  new ToeThreadsReport(),
];
