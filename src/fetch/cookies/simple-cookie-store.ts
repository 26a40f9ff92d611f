import { bean } from '../../container/index.js';
import { CookieStore, MAX_COOKIES } from './cookie-store.js';
import type { Cookie } from './cookie.js';

/** Keeps up to 50 cookies for the whole crawl, as in Heritrix. */
@bean('org.archive.modules.fetcher.SimpleCookieStore')
export class SimpleCookieStore extends CookieStore {
  protected isFull(): boolean {
    return this.totals.held >= MAX_COOKIES;
  }

  protected override async *all(): AsyncIterable<Cookie> {
    const cookies: Cookie[] = [];
    for await (const cookie of super.all()) cookies.push(cookie);
    yield* cookies.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  }
}
