import { isMainThread } from 'node:worker_threads';
import { decodeUriLine, Effect, encodeUriLine, failureOf, Status, type CrawlUri } from '../../crawl/index.js';
import { StoreError } from '../../store/index.js';

type Letter<T> = [payload: T, link: string | undefined];

/** The `Effect` of plug-ins. It works for links too, and a mistake in its use costs one URI, not the crawl. */
export class PluginEffect<T> extends Effect<unknown> {
  readonly #handler: (payload: T, uri: CrawlUri) => void;

  constructor(handler: (payload: T, uri: CrawlUri) => void) {
    super((letter, page) => {
      const [payload, link] = letter as Letter<T>;
      try {
        handler(payload, link === undefined ? page : decodeUriLine(link));
      } catch (error) {
        if (error instanceof StoreError) throw error;
        page.status = Status.RuntimeException;
        page.visit.runtimeFailure ??= failureOf(error);
      }
    });
    this.#handler = handler;
  }

  override emit(uri: CrawlUri, payload: T): void {
    // Main asks rules too, as for a clue or an imported URI.
    if (isMainThread) return this.#handler(payload, uri);
    if (this.id < 0) throw new Error('an Effect must be kept in a public field of its bean');
    const letter: Letter<T> = [structuredClone(payload), uri.source && encodeUriLine(uri)];
    super.emit(uri.source ?? uri, letter);
  }
}
