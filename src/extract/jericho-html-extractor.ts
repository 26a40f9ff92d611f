import { bean } from '../container/index.js';
import { Counter, type CrawlUri, type LifeCycle, type Recording } from '../crawl/index.js';
import { HtmlExtractor } from './html-extractor.js';
import type { ElementReader } from './jericho/element-reader.js';
import type { LinkCollector } from './link-collector.js';

/** Reads HTML with a real tokenizer, and follows forms with their fields filled in. The length limits do not apply. */
@bean('org.archive.modules.extractor.JerichoExtractorHTML')
export class JerichoHtmlExtractor extends HtmlExtractor implements LifeCycle {
  readonly formsProcessed = new Counter();
  #Reader!: typeof ElementReader;

  /** Not on first use: a page that stalls the worker after a wait would not be known as the cause. */
  async startOnWorker(): Promise<void> {
    this.#Reader = (await import('./jericho/element-reader.js')).ElementReader;
  }

  override report(): string {
    return `${super.report()}  ${this.formsProcessed.value} forms processed\n`;
  }

  protected override readPage(uri: CrawlUri, recording: Recording, links: LinkCollector): boolean {
    const reader = new this.#Reader(this.rulesFor(uri), links);
    if (uri.visit.improved.preciseExtraction) super.readPage(uri, recording, links);
    try {
      return reader.read(recording.text());
    } finally {
      this.formsProcessed.add(reader.formsRead);
    }
  }
}
