import { type CrawlUri, hostKeyOf, type ServerCache } from '../crawl/index.js';

/** Finds the IP address on record for a URI's host. Main is asked at most once for each host that a page links to. */
export class HostAddresses {
  readonly #onPage = new Map<string, string | undefined>();
  #page: CrawlUri | undefined = undefined;

  of(uri: CrawlUri, serverCache: ServerCache): string | undefined {
    const host = hostKeyOf(uri.uri);
    if (host === undefined) return undefined;
    if (uri.isVisited && uri.visit.host) return uri.visit.host.address;
    const { source } = uri;
    if (source === undefined) return serverCache.hostQuery.askNow(host).address;
    if (source.visit.host && hostKeyOf(source.uri) === host) return source.visit.host.address;
    if (source !== this.#page) this.#onPage.clear();
    this.#page = source;
    if (!this.#onPage.has(host)) this.#onPage.set(host, serverCache.hostQuery.askNow(host).address);
    return this.#onPage.get(host);
  }
}
