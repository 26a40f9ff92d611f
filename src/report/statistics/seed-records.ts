import type { CrawlUri } from '../../crawl/index.js';
import type { KeyValueStore, State } from '../../store/index.js';

export interface SeedRecord {
  seed: string;
  /** 0 while the seed waits for a visit. */
  status: number;
  redirect: string | undefined;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** The last that was heard of each seed. Only reports read a record, so it goes straight to the store, uncached. */
export class SeedRecords {
  readonly #store: KeyValueStore;
  readonly #prefix: string;

  constructor(state: State) {
    this.#store = state.store;
    this.#prefix = state.reserve('e');
  }

  noteWaiting({ uri }: CrawlUri): void {
    this.#store.put(this.#prefix + uri.href, '0');
  }

  has({ uri }: CrawlUri): boolean {
    return this.#store.get(this.#prefix + uri.href) !== undefined;
  }

  noteFinished({ uri, status, visit: { redirectTarget } }: CrawlUri): void {
    const redirect = redirectTarget !== undefined && REDIRECTS.has(status) ? ` ${redirectTarget}` : '';
    this.#store.put(this.#prefix + uri.href, status + redirect);
  }

  async *all(): AsyncIterable<SeedRecord> {
    for await (const [key, text] of this.#store.entries(this.#prefix)) {
      const space = text.indexOf(' ');
      const redirect = space < 0 ? undefined : text.slice(space + 1);
      yield { seed: key.slice(this.#prefix.length), status: parseInt(text), redirect };
    }
  }
}
