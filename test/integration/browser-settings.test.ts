import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { launch } from 'puppeteer-core';
import { findBrowser } from '../../src/browser/find-browser.js';
import { BROWSERS, jobWithBrowser } from './support/browser-job.js';
import { inheritrix, startSite, temporaryFolder } from './support/index.js';

const HOSTS = ['a.test', 'b.test', 'c.test', 'd.test'];

/** A profile that speaks Danish, and is logged in to a.test. */
async function usedProfile(executable) {
  const [profile, isChromium] = [temporaryFolder(), executable === 'chromium'];
  // This proxy keeps the browser off the network.
  const { port } = await startSite({});
  const browser = await launch({
    browser: isChromium ? 'chrome' : 'firefox',
    executablePath: findBrowser(executable),
    userDataDir: profile,
    args: isChromium ? ['--no-sandbox', `--proxy-server=127.0.0.1:${port}`] : [],
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
    },
  });
  const expires = Math.floor(Date.now() / 1000) + 3600;
  await browser.setCookie({ name: 'login', value: '1', domain: 'a.test', expires }).finally(() => browser.close());
  mkdirSync(`${profile}/Default`, { recursive: true });
  writeFileSync(`${profile}/Default/Preferences`, '{"intl": {"selected_languages": "da", "accept_languages": "da"}}');
  writeFileSync(
    `${profile}/user.js`,
    'user_pref("intl.accept_languages", "da");\nuser_pref("network.proxy.no_proxies_on", "127.0.0.1");',
  );
  return profile;
}

describe("the browser's settings", function () {
  this.timeout(120_000);

  for (const executable of BROWSERS)
    it(`give each worker's ${executable} the window's size and a copy of the profile`, async () => {
      const profile = await usedProfile(executable);
      const before = readdirSync(profile, { recursive: true });
      const site = await startSite({
        '/': `<script>
          new WebSocket('ws://127.0.0.1:' + location.port + '/' + 'socket');
          fetch('/' + [navigator.language, innerWidth, document.cookie].join('-'));
        </script>`,
      });
      const options =
        executable === 'chromium'
          ? [`--user-data-dir=${profile}`, '--window-size=1200,700']
          : ['--profile', profile, '--width=1200'];
      const seeds = HOSTS.map((host) => site.url('/', host));
      const settings = { 'crawlController.workerThreads': 2 };
      const job = await jobWithBrowser(executable, seeds, settings, ['--headless', ...options]);
      await job.crawl();

      expect(HOSTS.map((host) => site.paths(host).join(' '))).to.eql([
        '/ /da-1200-login=1',
        ...Array(3).fill('/ /da-1200-'),
      ]);
      expect(site.paths('127.0.0.1')).to.eql([]);
      expect([readdirSync(profile, { recursive: true }), job.list('scratch')]).to.eql([before, []]);
    });

  it('hold concurrency for all workers together, and warn of a missing profile', async () => {
    const held = [];
    const site = await startSite(async ({ path }) => {
      if (path === '/') return `<script src="/held"></script>`;
      if (path !== '/held') return undefined;
      held.push('begins');
      await sleep(1500);
      held.push('ends');
    });
    const seeds = HOSTS.map((host) => site.url('/', host));
    const settings = { 'crawlController.workerThreads': 2, 'browser.concurrency': 1 };
    const job = await jobWithBrowser('chromium', seeds, settings, ['--headless', '--user-data-dir=/nowhere/profile']);
    const { stderr } = await job.crawl();

    expect(held).to.eql(HOSTS.flatMap(() => ['begins', 'ends']));
    expect(stderr).to.contain('There is no browser profile /nowhere/profile');
  });

  it('cannot give the browser a proxy of its own, and say so', async () => {
    const proxy = await startSite({});
    const site = await startSite({ '/': `<script>open('/' + 'popup')</script>` });
    const options = ['--headless', `--proxy-server=127.0.0.1:${proxy.port}`];
    const { stderr } = await (await jobWithBrowser('chromium', [site.url()], {}, options)).crawl();

    expect([proxy.paths(), site.paths()]).to.eql([[], ['/']]);
    expect(stderr).to.contain("The browser's --proxy-server is not used.");
  });

  it('stop the job at load if no browser is installed', async () => {
    const job = await jobWithBrowser('/nowhere/chromium', ['http://site.test/']);
    const { code, output } = await inheritrix(['run', job.folder, job.dns.flag]);

    expect(code).to.equal(2);
    expect(output).to.match(/crawler-beans.cxml:\d+.*there is no browser "\/nowhere\/chromium". Install Chromium/s);
    expect(job.launches()).to.eql([]);
  });
});
