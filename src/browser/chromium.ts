import type { Browser, BrowserContext, HTTPRequest, Page } from 'puppeteer-core';
import { withBrowserFolder } from './browser-folder.js';
import type { BrowserKind } from './browser-kind.js';
import { launchOptionsOf } from './browser-options.js';
import { PausedBodies } from './paused-bodies.js';
import type { TemporaryProfiles } from './temporary-profiles.js';

export class Chromium implements BrowserKind {
  readonly #bodies = new PausedBodies();

  constructor(
    private readonly path: string,
    private readonly options: readonly string[],
    /** Packaged as a snap, it may not reach the job's scratch folder. */
    private readonly profiles: TemporaryProfiles,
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
    const start = (userDataDir: string) =>
      launch({ ...shared, executablePath: this.path, pipe: true, args, userDataDir });
    const browser = await withBrowserFolder(await this.profiles.make(), givenProfile, start);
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
