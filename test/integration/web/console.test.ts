import { expect } from 'chai';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../../src/browser/find-browser.js';
import { afterTest, links, makeJob, startSite, until } from '../support/index.js';
import { startEngine } from './start-engine.js';

/** A folder for screenshots, if any are wanted. */
const { SCREENSHOTS } = process.env;

describe('the console', () => {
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
    const browser = await chromium.launch({ executablePath: findBrowser(undefined) });
    afterTest(() => browser.close());
    const page = await browser.newPage({
      ignoreHTTPSErrors: true,
      httpCredentials: { username: 'admin', password: 'correct horse' },
    });
    const [origin, faults] = [`https://127.0.0.1:${client.port}`, []];
    page.on('pageerror', (error) => faults.push(error.message)).on('dialog', (dialog) => dialog.accept());
    page.on('request', (request) => request.url().startsWith(origin) || faults.push(request.url()));
    page.setDefaultTimeout(15_000);
    const shoot = (name) =>
      SCREENSHOTS && page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: name === 'steer' });
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const open = (name) => page.getByRole('link', { name, exact: true }).click();
    const see = (text) => page.getByText(text).first().waitFor();
    const fill = (label, text) => page.getByRole('textbox', { name: label, exact: true }).fill(text);

    await page.goto(origin);
    await fill('Name', 'library');
    await fill('Seeds', `${site.url('/', 'news.test')}\n${site.url('/', 'city.test')}`);
    await fill('Contact page', 'http://operator.test/');
    await press('Create');

    await open('Config');
    const config = await page.getByLabel('Config').inputValue();
    await fill('Config', config.replace('#disposition.minDelayMs=1000', 'disposition.minDelay=20'));
    await see(/Did you mean minDelayMs/);
    expect(await page.locator('.marked').textContent()).to.equal(
      String(config.split('#disposition.minDelayMs')[0].split('\n').length),
    );
    await page.getByRole('button', { name: /^Line/ }).click();
    await shoot('config');
    await fill('Config', config.replace('#disposition.minDelayMs=1000', 'disposition.minDelayMs=20'));
    await press('Save');
    await see('Saved.');

    await press('launch');
    await press('unpause');
    await open('Steer');
    await fill('Seeds', site.url('/', 'museum.test'));
    await press('Add');
    await until(() => site.paths('museum.test').length > (SCREENSHOTS ? 400 : 3));
    await fill('Site', 'city.test');
    await press('Block');
    await see(/Blocked city.test/);
    await fill('URL', site.url('/1', 'elsewhere.test'));
    await press('Explain');
    await see(/Out of scope/);
    await shoot('steer');
    await open('Log');
    await page.getByLabel('Search').fill('bold');
    await page.keyboard.press('Enter');
    await see('<b>bold</b>');
    await open('Hosts');
    await see('museum.test');
    await open('Queues');
    await see('It has no URI left.');
    await shoot('queues');
    await open('Overview');
    await until(async () => (await page.locator('canvas').count()) === 3);
    if (SCREENSHOTS) await page.waitForTimeout(3000).then(() => shoot('overview'));

    await press('terminate');
    await see('Finished: ABORTED');
    await open('Files');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: /warc\.gz$/ }).click(),
    ]);
    expect(job.list('../library/latest/warcs')).to.eql([download.suggestedFilename()]);
    await open('Beans');
    await open('fetchHttp');
    await see('timeoutSeconds');
    await press('teardown');
    await see('Unbuilt');
    expect(faults).to.eql([]);
  });
});
