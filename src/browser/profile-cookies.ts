import type { Browser, BrowserContext, Cookie } from 'puppeteer-core';

/** The cookies of the browser's profile, which a tab's own context would not see. */
export async function profileCookies(browser: Browser, warn: (message: string) => void): Promise<Cookie[]> {
  const held = await browser.cookies();
  if (held.length === 0) return held;
  const trial = await browser.createBrowserContext();
  const refused = await refusedBy(trial, held);
  await trial.close();
  const [first, ...others] = refused;
  if (first !== undefined) {
    const more = others.length > 0 ? ` and ${others.length} more` : '';
    warn(
      `The browser does not let pages have the profile's cookie ${JSON.stringify(first.name)} of ${first.domain}${more}.`,
    );
  }
  return held.filter((cookie) => !refused.includes(cookie));
}

/** A browser holds some cookies that it does not accept from us, and one of them spoils a whole list. */
async function refusedBy(context: BrowserContext, cookies: Cookie[]): Promise<Cookie[]> {
  try {
    await context.setCookie(...cookies);
    return [];
  } catch {
    if (cookies.length === 1) return cookies;
    const half = cookies.length >> 1;
    return [...(await refusedBy(context, cookies.slice(0, half))), ...(await refusedBy(context, cookies.slice(half)))];
  }
}
