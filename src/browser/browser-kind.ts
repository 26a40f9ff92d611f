import type { Browser, BrowserContext, HTTPRequest, Page } from 'puppeteer-core';

/** What Chromium and Firefox do differently. */
export interface BrowserKind {
  /** The browser must send all that is not intercepted to the proxy, keep no download, and end when we do. */
  launch(proxyPort: number): Promise<Browser>;
  isConnected(browser: Browser): boolean;
  newContext(browser: Browser): Promise<BrowserContext>;
  prepare(tab: Page): Promise<void>;
  /** The exact bytes. Puppeteer gives only text, so each kind asks in its own protocol. */
  bodyOf(request: HTTPRequest): Promise<Buffer>;
}

/** Puppeteer's types leave it out. */
export const idOf = (request: HTTPRequest): string => (request as HTTPRequest & { id: string }).id;
