import { bean } from '../container/index.js';
import { Hop, LinkContext } from '../crawl/index.js';
import { Uri } from '../uri/index.js';
import { noteMissingValue } from './java-error.js';
import type { LinkCollector } from './link-collector.js';
import { PdfReadingExtractor } from './pdf/pdf-reading-extractor.js';

/** Follows the clickable links of a PDF. Relative ones are logged as unusable. */
@bean('org.archive.modules.extractor.ExtractorPDF')
export class PdfExtractor extends PdfReadingExtractor {
  protected readonly task = 'annotations';

  protected follow(addresses: readonly (string | null)[], links: LinkCollector): boolean {
    for (const address of addresses) {
      if (address === null) {
        // Heritrix quirk: the links after such a one are lost, and those before it are not counted.
        noteMissingValue(links.page.visit, 'a link of the PDF has no address');
        return false;
      }
      try {
        links.add(Uri.parse(address).href, LinkContext.Link, Hop.Link);
      } catch (error) {
        links.logUnusable(error, address);
      }
    }
    links.found = addresses.length;
    return true;
  }
}
