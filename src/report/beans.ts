import { CrawlLimitEnforcer } from './crawl-limit-enforcer.js';
import { HostQuotaEnforcer } from './limits/host-quota-enforcer.js';
import { LowDiskPauseProcessor } from './limits/low-disk-pause-processor.js';
import { QuotaEnforcer } from './limits/quota-enforcer.js';
import { RuntimeLimitEnforcer } from './limits/runtime-limit-enforcer.js';
import { SourceQuotaEnforcer } from './limits/source-quota-enforcer.js';
import { CrawlerLoggerModule } from './logs/crawler-logger-module.js';
import { CrawlSummaryReport } from './reports/crawl-summary-report.js';
import { FrontierNonemptyReport } from './reports/frontier-nonempty-report.js';
import { FrontierSummaryReport } from './reports/frontier-summary-report.js';
import { HostsReport } from './reports/hosts-report.js';
import { MimetypesReport } from './reports/mimetypes-report.js';
import { ProcessorsReport } from './reports/processors-report.js';
import { ResponseCodeReport } from './reports/response-code-report.js';
import { SeedsReport } from './reports/seeds-report.js';
import { SourceTagsReport } from './reports/source-tags-report.js';
import { ToeThreadsReport } from './reports/toe-threads-report.js';
import { XmlCrawlSummaryReport } from './reports/xml-crawl-summary-report.js';
import { StatisticsTracker } from './statistics/statistics-tracker.js';

export const reportBeans = [
  CrawlerLoggerModule,
  CrawlLimitEnforcer,
  CrawlSummaryReport,
  FrontierNonemptyReport,
  FrontierSummaryReport,
  HostsReport,
  MimetypesReport,
  ProcessorsReport,
  ResponseCodeReport,
  SeedsReport,
  SourceTagsReport,
  StatisticsTracker,
  ToeThreadsReport,
  HostQuotaEnforcer,
  LowDiskPauseProcessor,
  QuotaEnforcer,
  RuntimeLimitEnforcer,
  SourceQuotaEnforcer,
  XmlCrawlSummaryReport,
];
