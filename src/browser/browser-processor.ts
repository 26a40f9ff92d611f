import type { Page } from 'puppeteer-core';
import {
  anyValue,
  autowired,
  bean,
  beanOf,
  ignored,
  int,
  listOf,
  optional,
  setting,
  string,
  type Report,
} from '../container/index.js';
import {
  Counter,
  CrawlController,
  Processor,
  Query,
  SheetManager,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  type WorkerContext,
} from '../crawl/index.js';
import { ImprovementSteps } from '../improve/index.js';
import { BoundedCache } from '../store/index.js';
import { Behavior, ExtractLinksBehavior, ScrollDownBehavior } from './behaviors.js';
import type { BrowserKind } from './browser-kind.js';
import { warningsAbout } from './browser-options.js';
import { BrowserLost, BrowserProcess } from './browser-process.js';
import { Chromium } from './chromium.js';
import { Companions } from './companions.js';
import { findBrowser } from './find-browser.js';
import { Firefox, isFirefox } from './firefox.js';
import { PageTraffic, type ReplyCache } from './page-traffic.js';
import { TabPermits } from './tab-permits.js';
import { TemporaryProfiles } from './temporary-profiles.js';

const CACHED_REPLIES = 100;
const LOADING_MS = 30_000;

/** Opens each fetched page in a browser, and archives all that it loads. Its place is last in the fetch chain. */
@bean('org.archive.crawler.processor.BrowserProcessor')
export class BrowserProcessor extends Processor implements LifeCycle {
  static readonly constructorArgs = ['fetcher', 'crawlController'];
  readonly behaviors = setting(
    listOf(beanOf(Behavior)),
    () => [new ScrollDownBehavior(), new ExtractLinksBehavior()],
    'What to do on each page.',
  );
  readonly concurrency = setting(int, 20, 'The most pages that are open at once.', { min: 1 });
  readonly executable = setting(
    optional(string),
    null,
    'Chromium, Chrome or Firefox; by default the first that is installed.',
  );
  readonly options = setting(listOf(string), ['--headless'], "The browser's arguments.");
  readonly pageTimeoutSeconds = setting(
    int,
    90,
    'A page that takes longer is closed, and what it has loaded is kept.',
    { min: 1 },
  );
  readonly fetcher = ignored(optional(anyValue), null, 'The fetchers of the fetch chain serve the browser.');
  readonly crawlController = autowired(CrawlController, 'Has the chains.');
  readonly sheetOverlaysManager = autowired(SheetManager, 'Finds the sheets of each request.');
  readonly improvementSteps = autowired(ImprovementSteps, 'Disposes of each request.');

  readonly subresources = new Counter();
  readonly #tabs = new TabPermits(() => this.concurrency.value);
  readonly tabWanted = new Query((worker: number) => this.#tabs.take(worker));
  readonly tabClosed = new Query((worker: number) => this.#tabs.giveBack(worker));
  readonly workerStarted = new Query((worker: number) => this.#tabs.forget(worker));
  readonly #cache: ReplyCache = new BoundedCache(CACHED_REPLIES);
  #worker!: WorkerContext;
  #kind!: BrowserKind;
  #browser!: BrowserProcess;
  #foundPath: string | undefined;

  checkBeforeLaunch(report: Report): void {
    const { value } = this.executable;
    if (!this.#isUsed || findBrowser(value) !== undefined) return;
    const missing = value === undefined ? 'no browser is installed' : `there is no browser "${value}"`;
    report(`${missing}. Install Chromium or Firefox, or give its path as executable`, 'executable');
  }

  reviewInputs(warn: (message: string) => void): void {
    if (this.#isUsed) for (const warning of warningsAbout(this.options.value)) warn(warning);
  }

  async startOnMain(main: MainContext): Promise<void> {
    if (!this.#isUsed) return;
    this.reviewInputs((message) => main.log('WARNING', message));
    await this.#profiles.clear();
    if (process.getuid?.() === 0 && !isFirefox(this.#path) && !this.options.value.includes('--no-sandbox'))
      main.log('WARNING', 'Chromium runs without its sandbox, since the crawler runs as root. Use another account.');
  }

  async stopOnMain(): Promise<void> {
    if (this.#isUsed) await this.#profiles.clear();
  }

  startOnWorker(worker: WorkerContext): void {
    this.#worker = worker;
    const [path, options] = [this.#path, this.options.value];
    this.#kind = isFirefox(path) ? new Firefox(path, options, worker) : new Chromium(path, options, this.#profiles);
    this.#browser = new BrowserProcess(this.#kind, (message) => worker.log('WARNING', message));
    void this.workerStarted.ask(worker.index);
  }

  stopOnWorker(): Promise<void> {
    return this.#browser.close();
  }

  override report(): string {
    const counts = `  Pages visited: ${this.urisProcessed.value}\n  Subresources recorded: ${this.subresources.value}\n`;
    return super.report() + counts + this.behaviors.value.map((behavior) => behavior.report()).join('');
  }

  protected override appliesTo({ status, visit }: CrawlUri): boolean {
    const isDownload = /^attachment/i.test(visit.responseHeaders?.get('content-disposition') ?? '');
    const pageType = visit.improved.preciseExtraction ? /^(text\/html|application\/xhtml\+xml)/i : /^text\/html/i;
    return status === 200 && visit.httpMethod !== undefined && pageType.test(visit.contentType) && !isDownload;
  }

  protected async handle(uri: CrawlUri): Promise<void> {
    const tools = {
      controller: this.crawlController.value,
      sheets: this.sheetOverlaysManager.value,
      steps: this.improvementSteps.value,
    };
    const limitMs = this.pageTimeoutSeconds.value * 1000;
    const traffic = new PageTraffic(uri, new Companions(uri, tools), this.#cache, this.#kind, limitMs);
    const open = () => this.#browser.withTab(limitMs, (tab) => this.#load(tab, uri, traffic));
    await this.tabWanted.ask(this.#worker.index);
    try {
      await open().catch((error: unknown) => (error instanceof BrowserLost ? open() : Promise.reject(error)));
      uri.visit.annotate('browser');
    } catch (error) {
      uri.visit.annotate('browserFailed');
      this.#worker.log('WARNING', `The browser failed on ${uri.uri.href}: ${(error as Error).message.slice(0, 500)}`);
    }
    await this.tabClosed.ask(this.#worker.index);
    await traffic.end();
    this.subresources.add(
      uri.visit.companions?.filter(({ isSuccess, visit }) => isSuccess && visit.httpMethod).length ?? 0,
    );
  }

  async #load(tab: Page, uri: CrawlUri, traffic: PageTraffic): Promise<void> {
    tab
      .on('request', (request) => traffic.take(request))
      .on('dialog', (dialog) => void dialog.dismiss().catch(() => {}));
    await tab.setRequestInterception(true);
    await tab.goto(uri.uri.href, { waitUntil: 'domcontentloaded', timeout: 0 });
    await traffic.quiet(LOADING_MS);
    for (const behavior of this.behaviors.value) {
      await behavior.run(tab, uri).catch((error: Error) => {
        // A page may leave for another while a behavior runs.
        if (!this.#kind.isConnected(tab.browser())) throw error;
        uri.visit.addNonFatalFailure({ name: error.name, message: error.message });
      });
    }
    await traffic.quiet(LOADING_MS);
    // A dead browser is quiet too.
    if (!this.#kind.isConnected(tab.browser())) throw new Error('the browser has gone');
  }

  get #isUsed(): boolean {
    return this.enabled.mayBeSet;
  }

  get #profiles(): TemporaryProfiles {
    return new TemporaryProfiles(this.crawlController.value.scratchDir.value.resolve());
  }

  get #path(): string {
    return (this.#foundPath ??= findBrowser(this.executable.value) ?? '');
  }
}
