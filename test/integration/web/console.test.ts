import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { launch } from 'puppeteer-core';
import { findBrowser } from '../../../src/browser/find-browser.js';
import { afterTest, links, makeJob, startSite, temporaryFolder, until } from '../support/index.js';
import { startEngine } from './start-engine.js';

/** A folder for screenshots, if any are wanted. */
const { SCREENSHOTS } = process.env;

async function openBrowser(executable, downloads) {
  const browser = await launch({
    executablePath: findBrowser(executable),
    acceptInsecureCerts: true,
    defaultViewport: { width: 1280, height: 720 },
    ...(executable === 'chromium'
      ? { args: ['--no-sandbox'], downloadBehavior: { policy: 'allow', downloadPath: downloads } }
      : {
          browser: 'firefox',
          extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads },
        }),
  });
  afterTest(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(15_000);
  return page;
}

for (const executable of ['firefox-esr', 'chromium'])
  describe(`the console in ${executable}`, function () {
    this.timeout(120_000);

    it('creates, launches, steers and ends a crawl', async () => {
      const site = await startSite(({ path }) => {
        const number = Number(path.slice(1));
        if (Number.isNaN(number) || number % 9 === 8) return undefined;
        return {
          headers: { 'Content-Type': number === 1 ? '<b>bold</b>' : 'text/html' },
          body: links(...[1, 2, 3].map((step) => `/${number * 3 + step}`)),
        };
      });
      const job = await makeJob();
      const { client } = await startEngine(job, ['--web-auth', 'basic']);
      const downloads = temporaryFolder();
      const page = await openBrowser(executable, downloads);
      await page.authenticate({ username: 'admin', password: 'correct horse' });
      const [origin, faults] = [`https://127.0.0.1:${client.port}`, []];
      page.on('pageerror', (error) => faults.push(error.message)).on('dialog', (dialog) => dialog.accept());
      // Firefox reports the page's empty icon as a request.
      page.on(
        'request',
        (request) => request.url() === 'data:,' || request.url().startsWith(origin) || faults.push(request.url()),
      );
      const shoot = (name) =>
        SCREENSHOTS && page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: name === 'steer' });
      const named = (role, name) => page.locator(`::-p-aria([role="${role}"][name="${name}"])`);
      const press = (name) => named('button', name).click();
      const open = (name) => named('link', name).click();
      const see = (text) => page.locator(`::-p-text(${JSON.stringify(text)})`).wait();
      const fill = (label, text) => named('textbox', label).fill(text);

      await page.goto(origin);
      await fill('Name', 'library');
      await fill('Seeds', `${site.url('/', 'news.test')}\n${site.url('/', 'city.test')}`);
      await fill('Contact page', 'http://operator.test/');
      await press('Create');

      await open('Config');
      const config = await named('textbox', 'Config')
        .map((field) => field.value)
        .wait();
      await fill('Config', config.replace('#disposition.minDelayMs=1000', 'disposition.minDelay=20'));
      await see('Did you mean minDelayMs');
      expect(await page.$eval('.marked', (line) => line.textContent)).to.equal(
        String(config.split('#disposition.minDelayMs')[0].split('\n').length),
      );
      await page.locator('button::-p-text(Line)').click();
      await shoot('config');
      await fill('Config', config.replace('#disposition.minDelayMs=1000', 'disposition.minDelayMs=20'));
      await press('Save');
      await see('Saved.');

      await press('Launch');
      await press('Unpause');
      await open('Steer');
      await fill('Seeds', site.url('/', 'museum.test'));
      await press('Add');
      await until(() => site.paths('museum.test').length > (SCREENSHOTS ? 400 : 3));
      await fill('Site', 'city.test');
      await press('Block');
      await see('Blocked city.test');
      // The list of blocks comes with the next poll, and moves the forms below it from under a click.
      await page.locator('form[aria-label="Block"] pre').wait();
      await fill('URL', site.url('/1', 'elsewhere.test'));
      await press('Explain');
      await see('Out of scope');
      await shoot('steer');
      await open('Log');
      await page.locator('::-p-aria(Search)').fill('bold');
      await page.keyboard.press('Enter');
      await see('<b>bold</b>');
      await open('Hosts');
      await see('museum.test');
      await open('Queues');
      await see('It has no URI left.');
      await shoot('queues');
      await open('Overview');
      await until(async () => (await page.$$('canvas')).length === 3);
      if (SCREENSHOTS) await sleep(3000).then(() => shoot('overview'));

      await press('Terminate');
      await see('Finished: ABORTED');
      await open('Files');
      await page.locator('a::-p-text(warc.gz)').click();
      await until(() => readdirSync(downloads).some((name) => name.endsWith('.warc.gz')));
      await until(() => readdirSync(downloads).length === 1);
      expect(readdirSync(downloads)).to.eql(job.list('../library/latest/warcs'));
      await open('Beans');
      await open('fetchHttp');
      await see('timeoutSeconds');
      await press('Teardown');
      await see('Unbuilt');
      expect(faults).to.eql([]);
    });
  });
