import type { Browser, BrowserContext, HTTPRequest, LaunchOptions, Page } from 'puppeteer-core';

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

const PROFILE_OPTION = /^--?(?:profile|user-data-dir)(?:=(.*))?$/s;

/** From the job's `options`. Signals are the crawler's to handle. */
export function launchOptionsOf(options: readonly string[]): LaunchOptions & { args: string[]; givenProfile?: string } {
  const args = [];
  let headless = false;
  let givenProfile: string | undefined;
  for (let at = 0; at < options.length; at++) {
    const option = options[at]!;
    const profile = PROFILE_OPTION.exec(option);
    if (profile) givenProfile = profile[1] ?? options[++at];
    else if (/^--?headless/.test(option)) headless = true;
    else args.push(option);
  }
  return { args, headless, givenProfile, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
}

/** Puppeteer's types leave it out. */
export const idOf = (request: HTTPRequest): string => (request as HTTPRequest & { id: string }).id;
