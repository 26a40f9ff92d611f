import { bean, int, setting } from '../container/index.js';
import {
  type CrawlUri,
  framingOf,
  LENGTH_BEFORE_FAILURE,
  mayReferTo,
  type PastFetch,
  Processor,
} from '../crawl/index.js';
import { isoSeconds } from '../java/index.js';
import { identicalDigestRevisit, notModifiedRevisit } from './revisits.js';

/** Adds this fetch to the URI's history, and marks it as a revisit if the content is unchanged. */
@bean('org.archive.modules.recrawl.FetchHistoryProcessor')
export class FetchHistoryProcessor extends Processor {
  readonly historyLength = setting(int, 2, 'How many fetches of a URI are remembered, the latest included.', {
    min: 2,
  });

  protected override appliesTo({ visit }: CrawlUri): boolean {
    return visit.fetchBegan > 0;
  }

  protected handle(uri: CrawlUri): void {
    const { visit } = uri;
    const earlier = visit.fetchHistory ?? [];
    const previous = earlier[0];
    if (uri.status === 304) visit.responseHeaders &&= new Map([...validatorsOf(previous), ...visit.responseHeaders]);
    // Heritrix quirk: only behind this processor does crawl.log show the true length of a fetch that failed.
    visit.contentLength = visit.get(LENGTH_BEFORE_FAILURE) ?? visit.contentLength;
    const latest = describeFetch(uri, previous);
    visit.fetchHistory = [latest, ...earlier].slice(0, this.historyLength.value);

    if (previous?.digest === undefined) return;
    if (uri.status === 304) {
      latest.digest = previous.digest;
      visit.annotate('duplicate:server-not-modified');
      visit.revisit = notModifiedRevisit(latest);
    } else if (latest.digest === previous.digest && mayReferTo(previous, visit)) {
      visit.annotate('duplicate:digest');
      // A Heritrix quirk: it refers to the previous fetch even where that was a revisit too.
      visit.revisit = identicalDigestRevisit(previous.digest, {
        url: uri.uri.href,
        date: isoSeconds(previous.fetchBegan),
      });
    } else {
      return;
    }
    if (latest.framing !== previous.framing) latest.framing = previous.framing;
  }
}

/** A 304 may leave these out, and a rescheduled URI's last visit need not be in any store. */
function* validatorsOf(fetch: PastFetch | undefined): Generator<[name: string, value: string]> {
  if (fetch?.etag !== undefined) yield ['etag', fetch.etag];
  if (fetch?.lastModified !== undefined) yield ['last-modified', fetch.lastModified];
}

function describeFetch({ status, visit }: CrawlUri, previous: PastFetch | undefined): PastFetch {
  const fetch = { status, fetchBegan: visit.fetchBegan, digest: visit.digest };
  if (visit.httpMethod === undefined) return fetch;
  const framing = framingOf(visit);
  return {
    ...fetch,
    ...(framing && { framing }),
    etag: visit.responseHeaders?.get('etag'),
    lastModified: visit.responseHeaders?.get('last-modified'),
    referenceLength: (status === 304 ? previous?.referenceLength : undefined) ?? visit.contentLength,
  };
}
