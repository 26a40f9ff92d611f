import type { CrawlUri } from './crawl-uri.js';

/** The links of one page in the order found. A link with the same target, context and hop as an earlier one is dropped. */
export class Outlinks {
  #links: CrawlUri[] = [];
  #byTarget: Map<string, CrawlUri | Set<string>> | undefined = undefined;
  /** Links that did not fit under `maxOutlinks`. */
  discarded = 0;

  get size(): number {
    return this.#links.length;
  }

  get all(): readonly CrawlUri[] {
    return this.#links;
  }

  /** Whether one more link fits under the limit. If not, that link counts as discarded. */
  claimRoom(limit: number): boolean {
    if (this.size < limit) return true;
    this.discarded++;
    return false;
  }

  add(link: CrawlUri): void {
    const byTarget = (this.#byTarget ??= new Map<string, CrawlUri | Set<string>>());
    const found = byTarget.get(link.uri.href);
    if (found === undefined) {
      byTarget.set(link.uri.href, link);
    } else if (found instanceof Set) {
      if (found.size === found.add(wayOf(link)).size) return;
    } else {
      if (isSameWay(link, found)) return;
      byTarget.set(link.uri.href, new Set([wayOf(found), wayOf(link)]));
    }
    this.#links.push(link);
  }

  remove(link: CrawlUri): void {
    const at = this.#links.indexOf(link);
    if (at < 0) return;
    this.#links.splice(at, 1);
    const found = this.#byTarget!.get(link.uri.href);
    if (found instanceof Set) found.delete(wayOf(link));
    else this.#byTarget!.delete(link.uri.href);
  }

  clear(): void {
    this.#links = [];
    this.#byTarget = undefined;
  }
}

const wayOf = ({ hopPath, viaContext }: CrawlUri): string => `${hopPath} ${viaContext}`;
const isSameWay = (a: CrawlUri, b: CrawlUri): boolean => a.viaContext === b.viaContext && a.hopPath === b.hopPath;
