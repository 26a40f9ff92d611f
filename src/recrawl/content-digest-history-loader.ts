import { autowired, bean } from '../container/index.js';
import { type CrawlUri, DIGEST_HISTORY, mayReferTo, Processor, type Visit } from '../crawl/index.js';
import { ContentDigestHistory } from './content-digest-history.js';
import { identicalDigestRevisit } from './revisits.js';

/** Marks a fetch as a revisit if any URI has had the same content. It belongs before the WARC writer. */
@bean('org.archive.modules.recrawl.ContentDigestHistoryLoader')
export class ContentDigestHistoryLoader extends Processor {
  readonly contentDigestHistory = autowired(ContentDigestHistory, 'Where digests are looked up.');

  protected override appliesTo({ visit }: CrawlUri): boolean {
    return visit.digest !== undefined && visit.contentLength > 0;
  }

  protected handle({ visit }: CrawlUri): Promise<void> {
    return markIfKnown(visit, this.contentDigestHistory.value);
  }
}

export async function markIfKnown(visit: Visit, history: ContentDigestHistory): Promise<void> {
  const known = await history.load(visit.digest!);
  const original = known && mayReferTo(known, visit) ? known : undefined;
  visit.set(DIGEST_HISTORY, { original });
  if (original === undefined) return;
  visit.revisit = identicalDigestRevisit(visit.digest!, original);
  visit.annotate('duplicate:digest');
}
