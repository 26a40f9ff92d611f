import { isMainThread } from 'node:worker_threads';
import { decodeUriLine, Effect, encodeUriLine, failureOf, Status, type CrawlUri } from '../../crawl/index.js';
import { StoreError } from '../../store/index.js';

type Letter<T> = [payload: T, link: string | undefined];

/** The `Effect` of plug-ins. It works for links too, and a mistake in its use costs one URI, not the crawl. */
export class PluginEffect<T> extends Effect<unknown> {
  constructor(handler: (payload: T, uri: CrawlUri) => unknown) {
    super((letter, page) => {
      const [payload, link] = letter as Letter<T>;
      try {
        const result = handler(payload, link === undefined ? page : decodeUriLine(link));
        // The URI is committed by the time it fails. Unheard, the failure would end the process.
        if (result instanceof Promise) result.catch((error: unknown) => this.#tellOf(error, page));
      } catch (error) {
        if (error instanceof StoreError) throw error;
        page.status = Status.RuntimeException;
        page.visit.runtimeFailure ??= failureOf(error);
      }
    });
  }

  override emit(uri: CrawlUri, payload: T): void {
    // Main asks rules and policies too, at any time and again and again.
    if (isMainThread) return;
    if (this.id < 0) throw new Error('an Effect must be kept in a public field of its bean');
    // It throws now, while the fault can be laid on one URI.
    structuredClone(payload);
    const letter: Letter<T> = [payload, uri.source && encodeUriLine(uri)];
    super.emit(uri.source ?? uri, letter);
  }

  #tellOf(error: unknown, { uri }: CrawlUri): void {
    this.wire?.alert?.(`the async handler of an Effect failed for ${uri.href}: ${String(error)}`);
  }
}
