import { bean } from '../../container/index.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';

/** The frontier's totals and its most notable queues. */
@bean('org.archive.crawler.reporting.FrontierSummaryReport')
export class FrontierSummaryReport extends CrawlReport {
  readonly fileName = 'frontier-summary-report.txt';

  async *text({ controller, readable }: ReportSubject) {
    await readable();
    yield controller.frontier.value.summaryReport();
  }
}
