import { autowired, bean, optional, setting, string, type Setting } from '../../container/index.js';
import { Processor } from '../../crawl/index.js';
import { asAscii, escapeXml, formatDecimal, formatDuration, NOT_IN_XML } from '../../java/index.js';
import { countSeedsAndHosts } from './count-seeds-and-hosts.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';

const CLASS_NAME = 'org.archive.crawler.reporting.XmlCrawlSummaryReport';

/** The totals of the crawl, as XML. */
@bean(CLASS_NAME)
export class XmlCrawlSummaryReport extends CrawlReport {
  readonly scheduledDate = setting(optional(string), null, 'Any text, for the element of that name.');
  readonly warcWriter = autowired(Processor, "Its prefix is the crawl's name.", {
    qualifier: 'warcWriter',
    optional: true,
  });
  readonly fileName = 'crawl-report.xml';

  async *text(subject: ReportSubject) {
    const { controller, control, crawled, snapshot } = subject;
    const { succeeded, failed, disregarded } = snapshot;
    const facts = {
      crawlName: (this.warcWriter.value as { prefix?: Setting<string> } | undefined)?.prefix?.value,
      crawlJobShortName: controller.metadata.value.jobName.value,
      scheduledDate: this.scheduledDate.value,
      crawlStatus: control.exitStatus,
      duration: formatDuration(snapshot.elapsedMs),
      ...(await countSeedsAndHosts(subject)),
      urisProcessed: succeeded + failed + disregarded,
      uriSuccesses: succeeded,
      uriFailures: failed,
      uriDisregards: disregarded,
      novelUris: crawled.novelUris,
      duplicateByHashUris: crawled.duplicateUris,
      notModifiedUris: crawled.notModifiedUris,
      totalCrawledBytes: crawled.totalBytes,
      novelCrawledBytes: crawled.novelBytes,
      duplicateByHashCrawledBytes: crawled.duplicateBytes,
      notModifiedCrawledBytes: crawled.notModifiedBytes,
      urisPerSec: formatDecimal(snapshot.urisPerSecond, 2),
      kbPerSec: snapshot.kibPerSecond,
    };
    yield `<?xml version="1.0" standalone='yes'?>\n<${CLASS_NAME}>\n`;
    for (const [name, value] of Object.entries(facts)) {
      yield value === undefined ? `  <${name}/>\n` : `  <${name}>${asXml(String(value))}</${name}>\n`;
    }
    yield `</${CLASS_NAME}>\n\n`;
  }
}

function asXml(text: string): string {
  return asAscii(escapeXml(text.replace(NOT_IN_XML, '')));
}
