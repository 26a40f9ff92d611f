import { autowired, bean } from '../container/index.js';
import { type CrawlUri, DIGEST_HISTORY, Processor } from '../crawl/index.js';
import { ContentDigestHistory } from './content-digest-history.js';

/** Remembers which record holds the content of each digest. It belongs after the WARC writer. */
@bean('org.archive.modules.recrawl.ContentDigestHistoryStorer')
export class ContentDigestHistoryStorer extends Processor {
  readonly contentDigestHistory = autowired(ContentDigestHistory, 'Where digests are stored.');

  protected override appliesTo({ visit }: CrawlUri): boolean {
    return visit.digest !== undefined && visit.get(DIGEST_HISTORY)?.original !== undefined;
  }

  protected handle(uri: CrawlUri): void {
    this.contentDigestHistory.value.store(uri, uri.visit.digest!, uri.visit.get(DIGEST_HISTORY)!.original!);
  }
}
