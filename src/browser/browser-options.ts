import type { LaunchOptions } from 'puppeteer-core';

const PROFILE_OPTION = /^--?(?:profile|user-data-dir)(?:=(.*))?$/s;
const SIZE_OPTION = /^--?(?:window-size|width|height|start-maximized)(?:=|$)/;
const PROXY_OPTION = /^--?(?:proxy-|no-proxy-server)/;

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
  // Otherwise Puppeteer gives each tab 800 by 600 pixels, whatever the window's size.
  const size = args.some((option) => SIZE_OPTION.test(option)) ? { defaultViewport: null } : {};
  return { args, headless, givenProfile, ...size, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
}

/** One would let out the requests that the crawler does not answer, unarchived. Without its value, which may hold a password. */
export const proxyOptionIn = (options: readonly string[]): string | undefined =>
  options.find((option) => PROXY_OPTION.test(option))?.split('=', 1)[0];
