import { countHops } from '../crawl/index.js';

/** What a number of links have in common, which hints at the rule that stopped them. */
export class LinkTraits {
  #shared: { prefix: string; ending?: string; hop?: string; depth?: number; hasQuery: boolean } | undefined;

  add(url: string, hopPath: string): void {
    const ending = /\/\/.*\/[^/?]*(\.\w{1,5})$/.exec(url)?.[1];
    const [hop, depth, hasQuery] = [hopPath.slice(-1), countHops(hopPath), url.includes('?')];
    const shared = (this.#shared ??= { prefix: url, ending, hop, depth, hasQuery });
    while (!url.startsWith(shared.prefix)) shared.prefix = shared.prefix.slice(0, -1);
    if (shared.ending !== ending) shared.ending = undefined;
    if (shared.hop !== hop) shared.hop = undefined;
    if (shared.depth !== depth) shared.depth = undefined;
    shared.hasQuery &&= hasQuery;
  }

  describe(): string[] {
    if (this.#shared === undefined) return [];
    const { prefix, ending, hop, depth, hasQuery } = this.#shared;
    return [
      /\/\/.*\//.test(prefix) && `start with ${prefix}`,
      ending && `end in ${ending}`,
      hasQuery && 'have a query',
      hop && `are hops of the type ${hop}`,
      depth && `lie at depth ${depth}`,
    ].filter((trait) => typeof trait === 'string');
  }
}
