import { expect } from 'chai';
import { BROWSERS, jobWithBrowser, notesOf, typed } from './support/browser-job.js';
import { links, sheet, startSite } from './support/index.js';

/** A script that makes a link which no extractor can guess. */
const makes = (path: string, parent = 'document.body') =>
  `<script>${parent}.append(Object.assign(document.createElement('a'), { href: '${path}' }))</script>`;

for (const executable of BROWSERS)
  describe(`the links of a page in ${executable}`, function () {
    this.timeout(120_000);
    const browserJob = (...rest) => jobWithBrowser(executable, ...rest);

    /** The paths that are asked for on a host with preciseExtraction, and on one without. */
    async function askedFor(pages) {
      const site = await startSite(pages);
      const precise = sheet('precise', '.*//on[.]test.*', { 'improvements.preciseExtraction': true });
      const edit = (xml) => xml.replace('</beans>', () => `${precise}</beans>`);
      await (await browserJob([site.url('/', 'on.test'), site.url('/', 'off.test')], {}, undefined, { edit })).crawl();
      return { on: site.paths('on.test'), off: site.paths('off.test') };
    }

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

    it('leave to each frame what is its own', async () => {
      const site = await startSite({
        '/': '<iframe src="/plain"></iframe><iframe src="/moved"></iframe><iframe src="/outer"></iframe><iframe src="/gone"></iframe>',
        '/plain': links('/written'),
        '/moved': `<body><script>history.replaceState(0, '', 'elsewhere')</script>${makes('of-moved')}`,
        '/outer': `<iframe id="blank"></iframe>${makes('of-outer', 'blank.contentDocument.body')}`,
        '/gone': { status: 404, body: links('/of-error') },
      });
      const job = await browserJob([site.url()]);
      await job.crawl();

      const viaOf = (path) => job.crawlLog().find(({ url }) => url === site.url(path))?.via;
      expect(['/written', '/of-moved', '/of-outer'].map(viaOf)).to.eql(
        ['/plain', '/moved', '/outer'].map((path) => site.url(path)),
      );
      expect(site.paths()).not.to.include('/of-error');
      const metadata = (await job.records()).find(({ type, url }) => type === 'metadata' && url === site.url());
      expect(String(metadata.block)).to.contain('/of-moved').and.not.contain('/written');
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

    it('include those in shadow DOM and in XHTML, with preciseExtraction', async () => {
      const shadowOf = (parent) =>
        `${parent}.appendChild(document.createElement('div')).attachShadow({ mode: 'open' })`;
      const xhtml = (body) =>
        typed('application/xhtml+xml', `<html xmlns="http://www.w3.org/1999/xhtml"><body>${body}</body></html>`);
      const { on, off } = await askedFor({
        '/': `${links('/strict', '/malformed')}${makes('shaded', shadowOf(shadowOf('document.body')))}`,
        '/strict': xhtml(makes('made')),
        '/malformed': xhtml(`<br>${links('/after')}`),
      });
      expect(off).to.have.members(['/', '/strict', '/malformed', '/after']);
      expect(on).to.have.members([...off, '/shaded', '/made']);
    });

    it('are not fetched again as the browser spells them, with preciseExtraction', async () => {
      const { on, off } = await askedFor({
        '/': `${links("/s?q=o'b", '/a|b')}<iframe src="/frame"></iframe>`,
        "/s?q=o'b": makes('#top', 'document.documentElement'),
        '/frame': links("/s?q=d'a"),
      });
      expect(on).to.have.members(['/', '/frame', "/s?q=o'b", '/a|b', "/s?q=d'a"]);
      expect(off).to.include.members([...on, '/s?q=o%27b']);
    });
  });
