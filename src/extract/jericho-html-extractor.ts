import { bean } from '../container/index.js';
import { Counter, type CrawlUri, type Recording } from '../crawl/index.js';
import { HtmlExtractor } from './html-extractor.js';
import type { LinkCollector } from './link-collector.js';

/** Reads HTML with a real tokenizer, and follows forms with their fields filled in. The length limits do not apply. */
@bean('org.archive.modules.extractor.JerichoExtractorHTML')
export class JerichoHtmlExtractor extends HtmlExtractor {
  readonly formsProcessed = new Counter();

  override report(): string {
    return `${super.report()}  ${this.formsProcessed.value} forms processed\n`;
  }

  protected override async readPage(uri: CrawlUri, recording: Recording, links: LinkCollector): Promise<boolean> {
    const { ElementReader } = await import('./jericho/element-reader.js');
    const reader = new ElementReader(this.rulesFor(uri), links);
    try {
      return reader.read(recording.text());
    } finally {
      this.formsProcessed.add(reader.formsRead);
    }
  }
}
