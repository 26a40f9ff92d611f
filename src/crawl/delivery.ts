import type { CrawlUri } from './crawl-uri.js';
import { Effect, Notice } from './ports.js';

/** The URI that a toe is working on: this one, or the page of a link. A seed or a received URI has none. */
export function visitedUriOf(uri: CrawlUri): CrawlUri | undefined {
  const page = uri.source ?? uri;
  return page.isVisited && page.visit.toe > 0 ? page : undefined;
}

/** To main, for a bean that may run in any chain: with the outcome of the visit in progress if there is one. */
export class Delivery<T> {
  readonly withOutcome: Effect<T>;
  readonly alone: Notice<T>;

  constructor(receive: (payload: T) => void) {
    this.withOutcome = new Effect(receive);
    this.alone = new Notice(receive);
  }

  send(uri: CrawlUri, payload: T): void {
    const page = visitedUriOf(uri);
    if (page) this.withOutcome.emit(page, payload);
    else this.alone.send(payload);
  }
}
