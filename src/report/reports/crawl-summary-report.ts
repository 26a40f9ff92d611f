import { bean } from '../../container/index.js';
import { formatBytes, formatDecimal, formatDuration } from '../../java/index.js';
import { asLine } from '../escape-text.js';
import { countSeedsAndHosts } from './count-seeds-and-hosts.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';

const size = (bytes: number): string => `${bytes} (${formatBytes(bytes)})`;

/** The totals of the crawl. */
@bean('org.archive.crawler.reporting.CrawlSummaryReport')
export class CrawlSummaryReport extends CrawlReport {
  readonly fileName = 'crawl-report.txt';

  async *text(subject: ReportSubject) {
    const { controller, control, crawled, snapshot } = subject;
    yield `crawl name: ${asLine(controller.metadata.value.reportedName)}\n`;
    const { state } = control;
    // Heritrix quirk: the closing report, too, calls the crawl active.
    const active = `${state.charAt(0)}${state.slice(1).toLowerCase()} - Active`;
    yield `crawl status: ${control.state === 'FINISHED' ? control.exitStatus : active}\n`;
    yield `duration: ${formatDuration(snapshot.elapsedMs)}\n\n`;

    const { seedsCrawled, seedsUncrawled, hostsVisited } = await countSeedsAndHosts(subject);
    yield `seeds crawled: ${seedsCrawled}\nseeds uncrawled: ${seedsUncrawled}\n\nhosts visited: ${hostsVisited}\n\n`;

    const { succeeded, failed, disregarded } = snapshot;
    yield `URIs processed: ${succeeded + failed + disregarded}\n`;
    yield `URI successes: ${succeeded}\nURI failures: ${failed}\nURI disregards: ${disregarded}\n\n`;

    yield `novel URIs: ${crawled.novelUris}\n`;
    if (crawled.duplicateUris !== 0) yield `duplicate-by-hash URIs: ${crawled.duplicateUris}\n`;
    if (crawled.notModifiedUris !== 0) yield `not-modified URIs: ${crawled.notModifiedUris}\n`;

    yield `\ntotal crawled bytes: ${size(crawled.totalBytes)} \nnovel crawled bytes: ${size(crawled.novelBytes)}\n`;
    if (crawled.duplicateBytes !== 0) yield `duplicate-by-hash crawled bytes: ${size(crawled.duplicateBytes)} \n`;
    if (crawled.notModifiedBytes !== 0) yield `not-modified crawled bytes: ${size(crawled.notModifiedBytes)} \n`;

    yield `\nURIs/sec: ${formatDecimal(snapshot.urisPerSecond, 2)}\nKB/sec: ${snapshot.kibPerSecond}\n`;
  }
}
