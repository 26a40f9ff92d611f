import { expect } from 'chai';
import { profileCookies } from '../../src/browser/profile-cookies.js';

describe("a profile's cookies", () => {
  it('are kept but for those that the browser refuses, of which a warning tells', async () => {
    const held = ['a', 'bad', 'c', 'd', 'bad too'].map((name) => ({ name, domain: 'a.test' }));
    const context = {
      async setCookie(...cookies) {
        if (cookies.some(({ name }) => name.startsWith('bad'))) throw new Error('Invalid cookie fields');
      },
      close() {},
    };
    const warnings = [];
    const browser = { cookies: () => held, createBrowserContext: () => context };
    const kept = await profileCookies(browser, (message) => warnings.push(message));
    expect(kept.map(({ name }) => name)).to.eql(['a', 'c', 'd']);
    expect(warnings).to.eql([`The browser does not let pages have the profile's cookie "bad" of a.test and 1 more.`]);
  });
});
