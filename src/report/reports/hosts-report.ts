import { bean, boolean, int, setting } from '../../container/index.js';
import type { Tally } from '../../crawl/index.js';
import { countOf } from './count-of.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';
import { skipIfHurriedAfter } from './hurry.js';
import { mostFirst, type RowSorter } from './row-sorter.js';

const LEGEND =
  '[#urls] [#bytes] [host] [#robots] [#remaining] [#novel-urls] [#novel-bytes] ' +
  '[#dup-by-hash-urls] [#dup-by-hash-bytes] [#not-modified-urls] [#not-modified-bytes]\n';

/** The counts of each host, the most fetched first. */
@bean('org.archive.crawler.reporting.HostsReport')
export class HostsReport extends CrawlReport {
  readonly maxSortSize = setting(int, -1, 'So many hosts or more are listed by name, which is quicker; -1 is never.');
  readonly suppressEmptyHosts = setting(boolean, false, 'Leaves out hosts from which nothing was fetched.');
  readonly fileName = 'hosts-report.txt';

  async *text({ control, hosts }: ReportSubject, sorter: RowSorter) {
    yield LEGEND;
    const limit = this.maxSortSize.value;
    const sorts = limit < 0 || (await countOf(hosts.entries(), control, limit)) < limit;
    let suppressed = 0;
    for await (const [host, { tally }] of hosts.entries()) {
      if (this.suppressEmptyHosts.value && tally.successes === 0) {
        skipIfHurriedAfter(++suppressed, control);
        continue;
      }
      const name = shownName(host);
      if (sorts) sorter.add(mostFirst(tally.successes) + name, rowOf(name, tally));
      else yield `${rowOf(name, tally)}\n`;
    }
  }
}

const rowOf = (name: string, tally: Tally): string =>
  `${tally.successes} ${tally.totalBytes} ${name} ${tally.robotsDenials} ${tally.remaining} ` +
  `${tally.novelUris} ${tally.novelBytes} ${tally.duplicateUris} ${tally.duplicateBytes} ` +
  `${tally.notModifiedUris} ${tally.notModifiedBytes} `;

/** An odd name is encoded like a value of a form. */
function shownName(host: string): string {
  return /^([-\w.*]+|dns:|whois:)$/.test(host) ? host : new URLSearchParams([['', host]]).toString().slice(1);
}
