import type { CrawlUri } from './crawl-uri.js';

/** The links of one page in the order found. A link with the same target, context and hop as an earlier one is dropped. */
export class Outlinks {
  #links: CrawlUri[] = [];
  #byTarget: Map<string, CrawlUri | CrawlUri[]> | undefined = undefined;
  /** Links that did not fit under `maxOutlinks`. */
  discarded = 0;

  get size(): number {
    return this.#links.length;
  }

  get all(): readonly CrawlUri[] {
    return this.#links;
  }

  add(link: CrawlUri): void {
    const byTarget = (this.#byTarget ??= new Map<string, CrawlUri | CrawlUri[]>());
    const found = byTarget.get(link.uri.href);
    if (found === undefined) {
      byTarget.set(link.uri.href, link);
    } else if (Array.isArray(found)) {
      if (found.some((other) => isSameWay(link, other))) return;
      found.push(link);
    } else {
      if (isSameWay(link, found)) return;
      byTarget.set(link.uri.href, [found, link]);
    }
    this.#links.push(link);
  }

  remove(link: CrawlUri): void {
    const at = this.#links.indexOf(link);
    if (at < 0) return;
    this.#links.splice(at, 1);
    const others = [this.#byTarget!.get(link.uri.href)!].flat().filter((other) => other !== link);
    this.#byTarget!.set(link.uri.href, others);
  }

  clear(): void {
    this.#links = [];
    this.#byTarget = undefined;
  }
}

const isSameWay = (a: CrawlUri, b: CrawlUri): boolean => a.viaContext === b.viaContext && a.hopPath === b.hopPath;
