import { expect } from 'chai';
import { BROWSERS, jobWithBrowser, typed } from './support/browser-job.js';
import { links, startSite } from './support/index.js';

for (const executable of BROWSERS)
  describe(`the links of a page in ${executable}`, function () {
    this.timeout(120_000);
    const browserJob = (...rest) => jobWithBrowser(executable, ...rest);

    it("have their queries in the page's charset", async () => {
      const site = await startSite({
        '/': typed('text/html; charset=windows-1252', `${links('/s?q=&#248;')}<svg><a href="drawn"/></svg>`),
      });
      await (await browserJob([site.url()], { 'extractorHtml.enabled': false })).crawl();
      expect(site.paths()).to.have.members(['/', '/s?q=%F8', '/drawn']);
    });
  });
