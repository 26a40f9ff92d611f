import { bean } from '../../container/index.js';
import { unusedStateModule } from '../../crawl/index.js';
import { CookieStore, MAX_COOKIES } from './cookie-store.js';

/** Keeps up to 50 cookies for each host, counting those of the domains above it. */
@bean('org.archive.modules.fetcher.BdbCookieStore')
export class BdbCookieStore extends CookieStore {
  readonly bdbModule = unusedStateModule();

  protected isFull(domain: string): boolean {
    return this.visibleFrom(domain).length >= MAX_COOKIES;
  }
}
