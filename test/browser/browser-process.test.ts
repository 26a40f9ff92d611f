import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { BrowserLost, BrowserProcess } from '../../src/browser/browser-process.js';

describe('a browser process', () => {
  let children, browser;

  beforeEach(() => {
    children = [];
    browser = new BrowserProcess({
      async launch() {
        const child = { kill: () => (child.killed = true) };
        children.push(child);
        return { process: () => child, cookies: async () => [], close: async () => {} };
      },
      isConnected: ({ process }) => !process().isGone,
      newContext: async () => ({ newPage: () => sleep(50, new EventEmitter()), close: async () => {} }),
      prepare: async () => {},
    });
  });
  afterEach(() => browser.close());

  it("counts a page's time from when its tab is open", async () => {
    let hasWorked = false;
    await browser.withTab(1, async () => (hasWorked = true));
    expect(hasWorked).to.equal(true);
    const failure = await browser.withTab(1, () => new Promise(() => {})).catch((error) => error);
    expect(failure.message).to.equal('the page took too long');
  });

  it('starts again once its connection is lost, and ends the old process', async () => {
    const die = async () => {
      children[0].isGone = true;
      throw new Error('gone');
    };
    expect(await browser.withTab(1000, die).catch((error) => error)).to.be.instanceOf(BrowserLost);
    await browser.withTab(1000, async () => {});
    expect(children.map(({ killed }) => killed)).to.eql([true, undefined]);
  });
});
