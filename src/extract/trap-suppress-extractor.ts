import { bean } from '../container/index.js';
import type { CrawlUri } from '../crawl/index.js';
import { ContentExtractor } from './content-extractor.js';

/** Keeps later extractors off a page that is the same as the one that led to it. */
@bean('org.archive.modules.extractor.TrapSuppressExtractor')
export class TrapSuppressExtractor extends ContentExtractor {
  protected understands(): boolean {
    return true;
  }

  protected override extract(uri: CrawlUri): void {
    if (this.read(uri)) this.finish(uri);
  }

  protected read(uri: CrawlUri): boolean {
    const { digest } = uri.visit;
    if (digest === undefined) return false;
    const isTrap = digest === uri.inherited?.viaDigest;
    if (isTrap) uri.visit.annotate('trapSuppressExtractor');
    else uri.inherited = { ...uri.inherited, viaDigest: digest };
    return isTrap;
  }
}
