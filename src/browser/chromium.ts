import type { Browser, BrowserContext, HTTPRequest, Page } from 'puppeteer-core';
import type { WorkerContext } from '../crawl/index.js';
import { launchOptionsOf, type BrowserKind } from './browser-kind.js';
import { withBrowserFolder } from './browser-folder.js';
import { PausedBodies } from './paused-bodies.js';

export class Chromium implements BrowserKind {
  readonly #bodies = new PausedBodies();

  constructor(
    private readonly path: string,
    private readonly options: readonly string[],
    private readonly worker: Pick<WorkerContext, 'scratchPath'>,
  ) {}

  async launch(proxyPort: number): Promise<Browser> {
    const { launch } = await import('puppeteer-core');
    const { givenProfile, ...shared } = launchOptionsOf(this.options);
    const args = [
      `--proxy-server=127.0.0.1:${proxyPort}`,
      '--proxy-bypass-list=<-loopback>',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      // It would open another page than the one that was fetched.
      '--disable-features=HttpsUpgrades',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...shared.args,
    ];
    // With a pipe, Chromium ends when we do, even after kill -9.
    const start = (userDataDir?: string) =>
      launch({ ...shared, executablePath: this.path, pipe: true, args, userDataDir });
    // Its own profile stays in the system's temporary folder: packaged as a snap, it may not reach the job's.
    const browser = await (givenProfile === undefined
      ? start()
      : withBrowserFolder(this.worker.scratchPath(), givenProfile, start));
    await this.#bodies.watch(browser);
    return browser;
  }

  isConnected(browser: Browser): boolean {
    return browser.connected;
  }

  newContext(browser: Browser): Promise<BrowserContext> {
    return browser.createBrowserContext({ downloadBehavior: { policy: 'deny' } });
  }

  prepare(tab: Page): Promise<void> {
    return tab.setBypassServiceWorker(true);
  }

  bodyOf(request: HTTPRequest): Promise<Buffer> {
    return this.#bodies.take(request);
  }
}
