import type { Browser, BrowserContext, HTTPRequest, LaunchOptions, Page } from 'puppeteer-core';

/** What Chromium and Firefox do differently. */
export interface BrowserKind {
  /** The browser must send all that is not intercepted to the proxy, keep no download, and end when we do. */
  launch(proxyPort: number): Promise<Browser>;
  newContext(browser: Browser): Promise<BrowserContext>;
  prepare(tab: Page): Promise<void>;
  /** The exact bytes. Puppeteer gives only text, so each kind asks in its own protocol. */
  bodyOf(request: HTTPRequest): Promise<Buffer>;
}

/** Signals are the crawler's to handle. */
export function launchOptionsOf(options: readonly string[]): LaunchOptions & { args: string[] } {
  const args = options.filter((option) => !/^--?headless/.test(option));
  return {
    args,
    headless: args.length < options.length,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
}

/** Puppeteer's types leave it out. */
export const idOf = (request: HTTPRequest): string => (request as HTTPRequest & { id: string }).id;
