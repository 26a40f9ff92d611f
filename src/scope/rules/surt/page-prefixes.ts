import type { CrawlUri } from '../../../crawl/index.js';
import { SurtPrefixSet, type Uri } from '../../../uri/index.js';

/** The prefixes of the seeds that a page's links have become so far. Main learns of them only when the visit is over. */
export class PagePrefixes {
  readonly #byPage = new WeakMap<CrawlUri, { prefixes: SurtPrefixSet; seedCount: number }>();

  constructor(private readonly prefixesOf: (seed: CrawlUri) => string[]) {}

  cover(address: Uri, page: CrawlUri | undefined): boolean {
    const seeds = page?.visit.newSeeds;
    if (page === undefined || seeds === undefined) return false;
    const known = this.#byPage.get(page) ?? { prefixes: new SurtPrefixSet(), seedCount: 0 };
    this.#byPage.set(page, known);
    while (known.seedCount < seeds.length)
      for (const prefix of this.prefixesOf(seeds[known.seedCount++]!)) known.prefixes.add(prefix);
    return known.prefixes.containsPrefixOf(address.scopeSurt);
  }
}
