import { expect } from 'chai';
import { inheritrix, links, makeJob, startSite } from './support/index.js';

/** The seed has moved to another host, and says so with links on either side of its refresh. */
async function startMovedSite(status) {
  const site = await startSite(({ host, path }) => {
    if (host !== 'old.test' || path !== '/') return 'a page';
    const moved = (page) => site.url(page, 'new.test');
    if (status === 301) return { status, headers: { Location: moved('/') }, body: links(moved('/after')) };
    return `${links(moved('/before'))}<meta http-equiv="refresh" content="5; url=${moved('/')}">${links(moved('/after'))}`;
  });
  return { site, seeds: [site.url('/', 'old.test')] };
}

describe('a seed that redirects to another host', () => {
  for (const status of [301, 200]) {
    it(`brings its own later links to that host into scope, with status ${status}`, async () => {
      const { site, seeds } = await startMovedSite(status);
      const job = await makeJob({ seeds });
      await job.crawl();
      expect(site.paths('new.test')).to.eql(['/', '/after']);
      const target = status === 301 ? ` ${site.url('/', 'new.test')}` : '';
      expect(job.read('latest/reports/seeds-report.txt')).to.contain(`${status} CRAWLED ${seeds[0]}${target}\n`);
    });
  }

  it('is shown so by extract', async () => {
    const page =
      '<a href="//new.test/before"></a><meta http-equiv="refresh" content="5; url=//new.test/"><a href="//new.test/after"></a>';
    const job = await makeJob({ seeds: ['http://old.test/'], files: { 'page.html': page } });
    const { stdout } = await inheritrix(['extract', job.folder, job.path('page.html'), '--url', 'http://old.test/']);
    expect(stdout)
      .to.match(/\/before\t.*\tout-of-scope$/m)
      .and.match(/\/after\t.*\tin-scope$/m);
  });

  it('does not without seedsRedirectNewSeeds', async () => {
    const { site, seeds } = await startMovedSite(301);
    await (await makeJob({ seeds, settings: { 'candidates.seedsRedirectNewSeeds': false } })).crawl();
    expect(site.paths('new.test')).to.eql(['/']);
  });

  it('is reported without a target that a processor has removed', async () => {
    const { seeds } = await startMovedSite(301);
    const beans = `<bean id="thin" class="org.archive.crawler.postprocessor.SupplementaryLinksScoper">
      <property name="supplementaryRule"><bean class="org.archive.modules.deciderules.RejectDecideRule"/></property></bean>`;
    const job = await makeJob({ seeds, beans, after: { warcWriter: 'thin' } });
    await job.crawl();
    expect(job.read('latest/reports/seeds-report.txt')).to.contain(`301 CRAWLED ${seeds[0]}\n`);
  });
});
