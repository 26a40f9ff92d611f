import { bean } from '../container/index.js';
import { Hop, LinkContext, type CrawlUri } from '../crawl/index.js';
import { parseQuietly, decodeLoosely } from '../uri/index.js';
import { Extractor, MAX_UNMETERED_OUTLINKS } from './extractor.js';
import { javaError } from './java-error.js';
import { type LinkCollector } from './link-collector.js';
import { javaSplit } from './text/characters.js';

const HTTP_ADDRESS = /^https?:\/\/[^\t-\r <>]*$/;

/** Finds absolute links inside the queries of links that earlier extractors found. */
@bean('org.archive.modules.extractor.ExtractorURI')
export class QueryUriExtractor extends Extractor {
  protected override linkLimit(): number {
    return MAX_UNMETERED_OUTLINKS;
  }

  protected extract({ visit: { outlinks } }: CrawlUri, links: LinkCollector): void {
    const count = outlinks.size;
    for (let at = 0; at < count; at++) {
      // Heritrix quirk: a new link fails the URI, unless it came from the page's last link.
      if (outlinks.size > count) throw javaError('java.util.ConcurrentModificationException');
      for (const address of addressesIn(outlinks.all[at]!.uri.query)) {
        const target = parseQuietly(address);
        if (target === undefined) continue;
        links.add(target.href, LinkContext.Speculative, Hop.Speculative);
        links.found++;
      }
    }
  }
}

function addressesIn(query: string | undefined): string[] {
  if (query === undefined) return [];
  const pairs = query.split('&').map((pair) => javaSplit(pair, '='));
  const values = pairs.filter((pair) => pair.length === 2).map(([, value]) => value!);
  return [query, ...values.filter((value) => !/%(?![\da-f]{2})/i.test(value))]
    .map(decodeLoosely)
    .filter((text) => HTTP_ADDRESS.test(text));
}
