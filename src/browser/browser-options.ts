import { resolve } from 'node:path';
import type { LaunchOptions } from 'puppeteer-core';
import { mayExist } from '../store/index.js';

const PROFILE_OPTION = /^--?(?:profile|user-data-dir)(?:=(.*))?$/s;
const SIZE_OPTION = /^--?(?:window-size|width|height|start-maximized)(?:=|$)/;
/** Such an option would let out, unarchived, the requests that the crawler refuses. */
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
    else if (!PROXY_OPTION.test(option)) args.push(option);
  }
  // Otherwise Puppeteer gives each tab 800 by 600 pixels, whatever the window's size.
  const size = args.some((option) => SIZE_OPTION.test(option)) ? { defaultViewport: null } : {};
  return { args, headless, givenProfile, ...size, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
}

/** What in the options has not the effect that the job means. */
export function warningsAbout(options: readonly string[]): string[] {
  const warnings = options
    .filter((option) => PROXY_OPTION.test(option))
    .map((option) => `The browser's ${option.split('=', 1)[0]} is not used. Give the proxy to the job's fetcher.`);
  const { givenProfile } = launchOptionsOf(options);
  if (givenProfile !== undefined && !mayExist(givenProfile))
    warnings.push(`There is no browser profile ${resolve(givenProfile)}, so an empty one is used.`);
  return warnings;
}
