import { autowired, bean, enumOf, long, setting } from '../../container/index.js';
import {
  Attachment,
  CrawlController,
  CrawlStatus,
  Notice,
  Processor,
  Statistics,
  Status,
  visitedUriOf,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  type Step,
} from '../../crawl/index.js';

/** Acts on each URI that comes by after the crawl has run for too long. */
@bean('org.archive.crawler.prefetch.RuntimeLimitEnforcer')
export class RuntimeLimitEnforcer extends Processor implements LifeCycle {
  readonly runtimeSeconds = setting(long, 86_400, 'How long the crawl may run, not counting pauses.');
  readonly expirationOperation = setting(
    enumOf('PAUSE', 'TERMINATE', 'BLOCK_URIS'),
    'PAUSE',
    'What happens then. BLOCK_URIS fails every further URI with -5004.',
  );
  readonly crawlController = autowired(CrawlController, 'The crawl to limit.');
  readonly statisticsTracker = autowired(Statistics, 'Knows how long it has run.');

  readonly deadline = new Attachment(() => this.#deadlineOnMain());
  readonly expired = new Notice<void>(() => this.#expire());

  #main: MainContext | undefined;

  startOnMain(main: MainContext): void {
    this.#main = main;
  }

  protected handle(uri: CrawlUri): Step {
    const deadline = this.#main ? this.#deadlineOnMain() : this.deadline.for(visitedUriOf(uri) ?? uri);
    if (deadline === undefined || Date.now() <= deadline) return;
    if (this.expirationOperation.value !== 'BLOCK_URIS') return this.expired.send();
    uri.status = Status.BlockedByRuntimeLimit;
    uri.visit.annotate(`Runtime exceeded ${this.runtimeSeconds.value * 1000}ms`);
    return 'finish';
  }

  #deadlineOnMain(): number {
    return Date.now() + this.runtimeSeconds.value * 1000 - this.statisticsTracker.value.elapsedMs;
  }

  #expire(): void {
    const { control, log } = this.#main!;
    if (this.expirationOperation.value === 'TERMINATE') return control.stop(CrawlStatus.TimeLimit);
    if (control.state !== 'RUNNING') return;
    log(
      'WARNING',
      `The crawl is paused, as it has run for ${this.runtimeSeconds.value} s. Raise runtimeSeconds to go on.`,
    );
    control.pause();
  }
}
