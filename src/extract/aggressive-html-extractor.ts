import { bean } from '../container/index.js';
import type { CrawlUri } from '../crawl/index.js';
import { HtmlExtractor } from './html-extractor.js';
import type { PageRules } from './html/tag-links.js';

/** Also searches the code of scripts for attributes, such as those of markup that a script writes. */
@bean('org.archive.modules.extractor.AggressiveExtractorHTML')
export class AggressiveHtmlExtractor extends HtmlExtractor {
  protected override rulesFor(uri: CrawlUri): PageRules {
    return { ...super.rulesFor(uri), readsScriptsAsTags: true };
  }
}
