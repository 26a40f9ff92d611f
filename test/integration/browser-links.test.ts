import { expect } from 'chai';
import { BROWSERS, jobWithBrowser, notesOf, typed } from './support/browser-job.js';
import { links, startSite } from './support/index.js';

/** A script that makes a link which no extractor can guess. */
const makes = (path: string, parent = 'document.body') =>
  `<script>${parent}.append(Object.assign(document.createElement('a'), { href: '${path}' }))</script>`;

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

    it('include those that scripts make in its frames', async () => {
      const site = await startSite(
        ({ path }) =>
          ({
            '/': `<iframe src="/in/frame#top"></iframe><iframe src="${site.url('/stranger', 'other.test')}"></iframe>
          <iframe id="blank"></iframe>${makes('written', 'blank.contentDocument.body')}`,
            '/in/frame': `<iframe src="inner"></iframe>${makes('framed')}`,
            '/in/inner': `<body>${makes('nested')}`,
            '/stranger': `<body>${makes('outside')}<script>document.write('<a hr' + 'ef=' + atob('${btoa(site.url('/back'))}') + '>')</script>`,
          })[path],
      );
      const job = await browserJob([site.url()]);
      await job.crawl();

      expect(site.paths())
        .to.include.members(['/written', '/in/framed', '/in/nested', '/back'])
        .and.not.include('/outside');
      const { via } = job.crawlLog().find(({ url }) => url === site.url('/in/framed'));
      expect(via).to.equal(site.url('/in/frame'));
    });

    it('are taken although a frame is lazy, sandboxed or broken', async () => {
      const site = await startSite({
        '/': `<iframe sandbox src="/boxed"></iframe><iframe src="/broken"></iframe>${makes('made')}
          <iframe loading="lazy" hidden src="/lazy"></iframe>`,
        '/boxed': 'boxed',
        '/broken': '<script>document.querySelectorAll = null</script>',
      });
      const job = await browserJob([site.url()]);
      await job.crawl();
      expect(site.paths()).to.include('/made');
      expect(notesOf(job, site.url())).to.contain('browser');
    });
  });
