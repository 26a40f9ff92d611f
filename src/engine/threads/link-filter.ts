import type { CrawlUri } from '../../crawl/index.js';
import { BoundedCache } from '../../store/index.js';
import type { Blocks } from '../live/blocks.js';

const REMEMBERED_LINKS = 25_000;

/** Spares main the links that it would only drop: most links of a site repeat. Ask in the order that main queues them. */
export class LinkFilter {
  readonly #sent = new BoundedCache<string, true>(REMEMBERED_LINKS);
  /** Counts how often the filter has started afresh. */
  #round = 0;
  #blockPatterns: unknown;

  constructor(
    private readonly blocks: Blocks,
    private readonly skipsRepeats: boolean,
  ) {}

  passes(link: CrawlUri): boolean {
    const { uri, canonical, forceFetch, isSeed } = link;
    if (!this.skipsRepeats || forceFetch || isSeed || canonical === '') return true;
    if (this.#blockPatterns !== this.blocks.patterns.value) this.#startAfresh();
    if (uri.sentAs === canonical && uri.sentInRound === this.#round) return false;
    // A blocked link is not seen, so it must not stand for others of its canonical form.
    if (this.blocks.on(link) !== undefined) return false;
    uri.sentAs = canonical;
    uri.sentInRound = this.#round;
    if (this.#sent.get(canonical)) return false;
    this.#sent.set(canonical, true);
    return true;
  }

  /** Main hears of a block first, and may have dropped links that were on their way. */
  #startAfresh(): void {
    this.#blockPatterns = this.blocks.patterns.value;
    this.#sent.clear();
    this.#round++;
  }
}
