import { autowired, beanOf, boolean, int, resultPath, setting, string } from '../../container/index.js';
import {
  AcceptRule,
  DecideRule,
  Delivery,
  Processor,
  Status,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  type Step,
} from '../../crawl/index.js';
import { FrontierSettings } from '../frontier-settings.js';
import { DiversionLogs, type Diversion } from './diversion-logs.js';

/** Splits a crawl among several crawlers by queue. What belongs to another is logged for it instead of being crawled. */
export abstract class CrawlMapper extends Processor implements LifeCycle {
  readonly localName = setting(string, '.', 'The name of this crawler.');
  readonly checkUri = setting(boolean, true, 'Maps the URI itself, unless it has been fetched.');
  readonly checkOutlinks = setting(boolean, true, 'Maps its links.');
  readonly outlinkRule = setting(beanOf(DecideRule), () => new AcceptRule(), 'Links that it rejects are not mapped.');
  readonly diversionDir = setting(resultPath, 'diversions', "The folder for the logs of other crawlers' URIs.");
  readonly rotationDigits = setting(int, 10, 'How many digits of the time start their names: 10 rotates them hourly.', {
    min: 0,
    max: 14,
  });
  readonly frontier = autowired(FrontierSettings, "Knows each URI's queue.");

  readonly diversions = new Delivery<Diversion>((diversion) => this.#logs.write(diversion));

  #logs!: DiversionLogs;

  startOnMain(main: MainContext): void | Promise<void> {
    this.#logs = new DiversionLogs(main, `diversions ${this.beanName || this.urisProcessed.name}`, {
      folder: this.diversionDir.value.resolve(),
      localName: this.localName.value,
      rotationDigits: this.rotationDigits.value,
    });
    main.every(1000, () => this.#logs.rotate());
  }

  stopOnMain(): void {
    this.#logs.close();
  }

  /** The name of the crawler that a queue belongs to. */
  protected abstract crawlerOf(queueKey: string, uri: CrawlUri): string;

  protected handle(uri: CrawlUri): Step {
    const target = uri.status <= 0 && this.checkUri.value ? this.#divert(uri, uri) : undefined;
    if (target !== undefined) {
      uri.status = Status.BlockedByCustomProcessor;
      uri.visit.annotate(`to:${target}`);
      return 'finish';
    }
    if (this.checkOutlinks.value && uri.isVisited) this.#divertLinks(uri);
  }

  #divertLinks(page: CrawlUri): void {
    const { outlinks } = page.visit;
    const kept = outlinks.all.filter((link) => {
      // A link has no sheets of its own yet.
      link.overlay ??= page.overlay;
      link.source = page;
      return this.outlinkRule.value.decide(link) === 'REJECT' || this.#divert(link, page) === undefined;
    });
    if (kept.length === outlinks.size) return;
    outlinks.clear();
    for (const link of kept) outlinks.add(link);
  }

  /** Gives the other crawler's name, if the URI belongs to one. */
  #divert(uri: CrawlUri, current: CrawlUri): string | undefined {
    const target = this.crawlerOf(this.frontier.value.frontierPreparer.value.queueKeyOf(uri), current);
    if (target === this.localName.value) return undefined;
    const url = uri.uri.href;
    // A Heritrix quirk: a URI that is not prepared yet has the queue "null".
    const line = `${uri.queueKey || 'null'} CrawlURI ${url} ${uri.hopPath} ${uri.via?.href ?? ''}`;
    this.diversions.send(current, { target, url, line });
    return target;
  }
}
