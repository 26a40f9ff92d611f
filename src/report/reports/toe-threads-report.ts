import { bean } from '../../container/index.js';
import { currentMinute, formatDuration } from '../../java/index.js';
import { asColumn, asLine } from '../escape-text.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';

/** What each busy toe is working on. A toe is a task, so its worker thread stands where Heritrix shows a stack. */
@bean('org.archive.crawler.reporting.ToeThreadsReport')
export class ToeThreadsReport extends CrawlReport {
  readonly fileName = 'threads-report.txt';

  *text({ controller, control, hasEnded }: ReportSubject) {
    if (hasEnded) {
      yield 'no ToeThreads';
      return;
    }
    const busy = control.activity().toSorted((a, b) => a.toe - b.toe);
    yield `Toe threads report - ${currentMinute()}\n`;
    yield ` Job being crawled: ${asLine(controller.metadata.value.reportedName)}\n`;
    yield ` Number of toe threads in pool: ${controller.maxToeThreads.value} (${busy.length} active)\n\n`;
    for (const { toe, worker, uri, since } of busy) {
      const url = asColumn(uri.uri.href);
      yield `[ToeThread #${toe}: ${url}\n`;
      yield ` CrawlURI ${url} ${uri.hopPath} ${asLine(uri.via?.href ?? '')}    ${uri.attempts} attempts\n`;
      yield `    ACTIVE for ${formatDuration(Date.now() - since)}\n    on worker thread ${worker}\n]\n`;
    }
  }
}
