import { bean } from '../container/index.js';
import { Hop, LinkContext } from '../crawl/index.js';
import type { LinkCollector } from './link-collector.js';
import { PdfReadingExtractor } from './pdf/pdf-reading-extractor.js';

/** Follows the addresses that are written out in the text of a PDF. */
@bean('org.archive.modules.extractor.ExtractorPDFContent')
export class PdfContentExtractor extends PdfReadingExtractor {
  protected readonly task = 'text';

  protected follow(addresses: readonly string[], links: LinkCollector): boolean {
    for (const address of addresses) links.add(address, LinkContext.Link, Hop.Link);
    links.found = addresses.length;
    return true;
  }
}
