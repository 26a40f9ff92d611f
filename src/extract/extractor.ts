import { autowired } from '../container/index.js';
import { Counter, Frontier, LoggerModule, Processor, type CrawlUri } from '../crawl/index.js';
import { LinkCollector } from './link-collector.js';

const MAX_OUTLINKS_WITHOUT_FRONTIER = 6000;

/** For the extractors that pay no heed to `maxOutlinks` in Heritrix. */
export const MAX_UNMETERED_OUTLINKS = 50_000;

/** A processor that finds links. */
export abstract class Extractor extends Processor {
  readonly loggerModule = autowired(LoggerModule, 'Where links that are not usable URIs are logged.');
  readonly extractorParameters = autowired(Frontier, 'The bean that holds the limits on extraction.', {
    optional: true,
  });
  readonly linksFound = new Counter();

  override report(): string {
    return `${super.report()}  ${this.linksFound.value} links from ${this.urisProcessed.value} CrawlURIs\n`;
  }

  protected handle(uri: CrawlUri): void | Promise<void> {
    const links = new LinkCollector(uri, this.linkLimit(uri), this.loggerModule.value);
    let pending: void | Promise<void> = undefined;
    try {
      pending = this.extract(uri, links);
      return pending?.finally(() => this.linksFound.add(links.found));
    } finally {
      if (pending === undefined) this.linksFound.add(links.found);
    }
  }

  /** How many outlinks the URI may have before this extractor's are discarded. */
  protected linkLimit(uri: CrawlUri): number {
    return this.extractorParameters.value?.maxOutlinks.for(uri) ?? MAX_OUTLINKS_WITHOUT_FRONTIER;
  }

  protected abstract extract(uri: CrawlUri, links: LinkCollector): void | Promise<void>;
}
