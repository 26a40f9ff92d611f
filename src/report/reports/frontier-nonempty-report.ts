import { bean } from '../../container/index.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';

/** Every queue that holds URIs. */
@bean('org.archive.crawler.reporting.FrontierNonemptyReport')
export class FrontierNonemptyReport extends CrawlReport {
  readonly fileName = 'frontier-nonempty-report.txt';

  async *text({ controller, snapshot }: ReportSubject) {
    // Heritrix quirk: a frontier that has only retired queues counts as empty.
    if (snapshot.queued + snapshot.future === 0) {
      yield 'frontier empty\n';
      return;
    }
    for await (const line of controller.frontier.value.nonemptyQueuesReport()) yield `${line}\n`;
  }
}
