import { BoundedCache } from '../../store/index.js';
import type { RobotsTxt } from './robots-txt.js';

/** A worker's parsed rules. The larger a file is, the fewer of its size are kept, so that memory stays bounded. */
export class RobotsCache {
  readonly #tiers = [
    { maxChars: 1024, cache: new BoundedCache<string, RobotsTxt>(4096) },
    { maxChars: 16_384, cache: new BoundedCache<string, RobotsTxt>(512) },
    { maxChars: Infinity, cache: new BoundedCache<string, RobotsTxt>(16) },
  ];

  get(server: string, fetchedAt: number): RobotsTxt | undefined {
    const key = `${server} ${fetchedAt}`;
    for (const { cache } of this.#tiers) {
      const robots = cache.get(key);
      if (robots) return robots;
    }
    return undefined;
  }

  set(server: string, fetchedAt: number, robots: RobotsTxt, chars: number): void {
    this.#tiers.find(({ maxChars }) => chars <= maxChars)!.cache.set(`${server} ${fetchedAt}`, robots);
  }
}
