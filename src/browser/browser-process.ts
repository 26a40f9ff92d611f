import { once } from 'node:events';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';

const CLOSE_WAIT_MS = 1500;

export const isFirefox = (path: string): boolean => /firefox[^/\\]*$/i.test(path);

/** One worker's browser. It starts with the first page, and again after it has died or hung. */
export class BrowserProcess {
  #running: Promise<Browser> | undefined;
  /** The browser's proxy. Whatever was not intercepted would be neither archived nor logged, so it ends here. */
  #deadEnd: Server | undefined;

  constructor(
    private readonly path: string,
    private readonly options: readonly string[],
  ) {}

  /** Lends a tab with cookies and storage of its own. The work is given up after `limitMs`. */
  async withTab(limitMs: number, work: (tab: Page) => Promise<void>): Promise<void> {
    const browser = await this.#browser();
    const opening = browser.createBrowserContext({
      downloadBehavior: isFirefox(this.path) ? undefined : { policy: 'deny' },
    });
    try {
      await within(
        limitMs,
        'the page took too long',
        opening.then(async (context) => {
          const tab = await context.newPage();
          await Promise.race([work(tab), new Promise((_, fail) => tab.once('error', fail))]);
        }),
      );
    } catch (error) {
      throw browser.connected ? error : new BrowserLost((error as Error).message);
    } finally {
      await within(
        CLOSE_WAIT_MS * 4,
        '',
        opening.then((context) => context.close()),
      ).catch(() => kill(browser));
    }
  }

  async close(): Promise<void> {
    const browser = await this.#running?.catch(() => undefined);
    if (browser) await within(CLOSE_WAIT_MS, '', browser.close()).catch(() => kill(browser));
    this.#deadEnd?.close();
  }

  async #browser(): Promise<Browser> {
    const known = (this.#running ??= this.#launch());
    const browser = await known.catch((error: unknown) => {
      if (this.#running === known) this.#running = undefined;
      throw error;
    });
    if (browser.connected && !browser.process()?.killed) return browser;
    if (this.#running === known) this.#running = undefined;
    return this.#browser();
  }

  async #launch(): Promise<Browser> {
    const { launch } = await import('puppeteer-core');
    if (this.#deadEnd === undefined)
      await once((this.#deadEnd = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1')), 'listening');
    const { port } = this.#deadEnd.address() as AddressInfo;
    const own = this.options.filter((option) => !/^--?headless/.test(option));
    const shared = {
      executablePath: this.path,
      headless: own.length < this.options.length,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    };
    if (isFirefox(this.path))
      return launch({ ...shared, browser: 'firefox', args: own, extraPrefsFirefox: firefoxProxy(port) });
    const proxy = [
      `--proxy-server=127.0.0.1:${port}`,
      '--proxy-bypass-list=<-loopback>',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    ];
    // With a pipe, Chromium ends when we do, even after kill -9.
    return launch({
      ...shared,
      pipe: true,
      args: [...proxy, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...own],
    });
  }
}

/** The whole browser died, which need not be this page's doing. */
export class BrowserLost extends Error {}

const firefoxProxy = (port: number): Record<string, unknown> => ({
  'network.proxy.type': 1,
  'network.proxy.allow_hijacking_localhost': true,
  'network.proxy.failover_direct': false,
  'media.peerconnection.enabled': false,
  'dom.serviceWorkers.enabled': false,
  ...Object.fromEntries(
    ['http', 'ssl'].flatMap((scheme): [string, unknown][] => [
      [`network.proxy.${scheme}`, '127.0.0.1'],
      [`network.proxy.${scheme}_port`, port],
    ]),
  ),
});

function kill(browser: Browser): void {
  browser.process()?.kill('SIGKILL');
}

async function within<T>(milliseconds: number, fault: string, work: Promise<T>): Promise<T> {
  const timer = new AbortController();
  const late = sleep(milliseconds, undefined, { signal: timer.signal }).then(() => Promise.reject(new Error(fault)));
  return Promise.race([work, late]).finally(() => timer.abort());
}
