import { bean, simpleNameOf } from '../../container/index.js';
import { currentMinute } from '../../java/index.js';
import { CrawlReport, type ReportSubject } from './crawl-report.js';

/** What each processor of the three chains has to say. */
@bean('org.archive.crawler.reporting.ProcessorsReport')
export class ProcessorsReport extends CrawlReport {
  readonly fileName = 'processors-report.txt';

  *text({ controller: { candidateChain, fetchChain, dispositionChain } }: ReportSubject) {
    for (const { value: chain } of [candidateChain, fetchChain, dispositionChain]) {
      const processors = chain.processors.for({ overlay: undefined });
      yield `${simpleNameOf(chain)} - Processors report - ${currentMinute()}\n`;
      yield `  Number of Processors: ${processors.length}\n\n`;
      for (const processor of processors) yield `${processor.report()}\n`;
      yield '\n';
    }
  }
}
