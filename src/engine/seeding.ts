import type { ReadSource } from '../container/index.js';
import type { CrawlUri, MainContext } from '../crawl/index.js';
import type { Crawl } from './build-crawl.js';
import type { NodeRole } from './node-role.js';

const SEEDS_PER_BREATH = 2000;

/** Brings seeds to the scope, the statistics and the frontier. */
export class Seeding {
  /** How many of the configured seeds are queued. */
  readonly #progress: { queued: number };

  constructor(
    private readonly crawl: Crawl,
    private readonly main: Pick<MainContext, 'state' | 'events' | 'breathe' | 'log'>,
    private readonly isCancelled: () => boolean,
    private readonly node?: NodeRole,
  ) {
    this.#progress = main.state.keep('seeding', { queued: 0 });
  }

  /**
   * Calls `scopeIsReady` as soon as the crawl may start, which for a long list is before all of it is queued.
   * A continued launch reads the list again, so that it finds seeds that were added to it meanwhile.
   */
  async loadConfigured(scopeIsReady?: () => void, takeOver?: () => Promise<void>): Promise<void> {
    const seeds = this.crawl.controller.seeds.value;
    await seeds.widenScope(seeds.source);
    if (takeOver) {
      // The earlier crawl has dealt with every seed that it saw.
      this.#progress.queued = Number.MAX_SAFE_INTEGER;
      await takeOver();
      if (this.isCancelled()) return;
    }
    await seeds.scopeDumped();
    const queuedBefore = this.#progress.queued;
    let count = 0;
    for (const seed of seeds.seedsOf(seeds.source)) {
      if (count++ >= queuedBefore || !this.crawl.frontier.hasSeen(seed))
        this.#schedule(seed, undefined, queuedBefore > 0);
      this.#progress.queued = Math.max(count, queuedBefore);
      if (count % SEEDS_PER_BREATH > 0) continue;
      scopeIsReady?.();
      await this.main.breathe();
      if (this.isCancelled()) return;
    }
  }

  async addList(source: ReadSource): Promise<void> {
    const seeds = this.crawl.controller.seeds.value;
    await seeds.widenScope(source);
    await this.node?.shareSeeds(source);
    await this.scheduleList(source);
    // The seeds are queued, so an error would only have the list repeated.
    await seeds.scopeDumped().catch((error: Error) => {
      this.main.log('WARNING', `The seeds are added, but the scope's dump is out of date: ${error.message}`);
    });
  }

  /** False if it was cancelled. */
  async scheduleList(source: ReadSource, isCancelled = () => false): Promise<boolean> {
    let count = 0;
    for (const seed of this.crawl.controller.seeds.value.seedsOf(source)) {
      this.#schedule(seed);
      if (++count % SEEDS_PER_BREATH > 0) continue;
      await this.main.breathe();
      if (isCancelled()) return false;
    }
    return true;
  }

  addOne(seed: CrawlUri, source?: CrawlUri): void {
    this.crawl.controller.seeds.value.widenScopeBy(seed);
    this.node?.shareSeed(seed);
    this.#schedule(seed, source);
  }

  #schedule(seed: CrawlUri, source?: CrawlUri, mayBeRepeated = false): void {
    // In a cluster, the node that gets a seed reports on it.
    if (!this.node) this.main.events.emit('seedAdded', seed, mayBeRepeated);
    this.crawl.frontier.schedule(seed, source);
  }
}
