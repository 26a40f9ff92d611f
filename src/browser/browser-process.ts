import { once } from 'node:events';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContext, Cookie, Page } from 'puppeteer-core';
import type { BrowserKind } from './browser-kind.js';
import { profileCookies } from './profile-cookies.js';

const CLOSE_WAIT_MS = 1500;
/** A browser's first tab is slow on a busy machine, which must not use up its page's time. */
const OPENING_MS = 60_000;

/** One worker's browser. It starts with the first page, and again after it has died or hung. */
export class BrowserProcess {
  #running: Promise<Browser> | undefined;
  /** The browser's proxy. Whatever was not intercepted would be neither archived nor logged, so it ends here. */
  #deadEnd: Server | undefined;
  #cookies: Cookie[] = [];

  constructor(
    private readonly kind: BrowserKind,
    private readonly warn: (message: string) => void,
  ) {}

  /** Lends a tab with cookies and storage of its own. The work is given up after `limitMs`. */
  async withTab(limitMs: number, work: (tab: Page) => Promise<void>): Promise<void> {
    const browser = await this.#browser();
    const opening = this.kind.newContext(browser);
    try {
      const tab = await within(
        OPENING_MS,
        'no tab opened',
        opening.then((context) => this.#newTab(context)),
      );
      const crash = new Promise((_, fail) => tab.once('error', fail));
      await within(limitMs, 'the page took too long', Promise.race([work(tab), crash]));
    } catch (error) {
      throw this.#isAlive(browser) ? error : new BrowserLost((error as Error).message);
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

  #isAlive(browser: Browser): boolean {
    return this.kind.isConnected(browser) && !browser.process()?.killed;
  }

  async #newTab(context: BrowserContext): Promise<Page> {
    if (this.#cookies.length > 0) await context.setCookie(...this.#cookies);
    const tab = await context.newPage();
    await this.kind.prepare(tab);
    return tab;
  }

  async #browser(): Promise<Browser> {
    const known = (this.#running ??= this.#launch());
    const browser = await known.catch((error: unknown) => {
      if (this.#running === known) this.#running = undefined;
      throw error;
    });
    if (this.#isAlive(browser)) return browser;
    kill(browser);
    if (this.#running === known) this.#running = undefined;
    return this.#browser();
  }

  async #launch(): Promise<Browser> {
    if (this.#deadEnd === undefined)
      await once((this.#deadEnd = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1')), 'listening');
    const browser = await this.kind.launch((this.#deadEnd.address() as AddressInfo).port);
    this.#cookies = await profileCookies(browser, this.warn).catch((error: unknown) => {
      kill(browser);
      throw error;
    });
    return browser;
  }
}

/** The whole browser died, which need not be this page's doing. */
export class BrowserLost extends Error {}

function kill(browser: Browser): void {
  browser.process()?.kill('SIGKILL');
}

async function within<T>(milliseconds: number, fault: string, work: Promise<T>): Promise<T> {
  const timer = new AbortController();
  const late = sleep(milliseconds, undefined, { signal: timer.signal }).then(() => Promise.reject(new Error(fault)));
  return Promise.race([work, late]).finally(() => timer.abort());
}
