// What a URI takes along from one visit to its next.
import { rmSync } from 'node:fs';
import { expect } from 'chai';
import { links, makeJob, startSite, until } from './support/index.js';

const MODIFIED = 'Wed, 01 Jan 2020 00:00:00 GMT';
const ONE_TOE = { 'crawlController.maxToeThreads': 1, 'extractorHttp.enabled': false };
const recrawl = (id, name) => `<bean id="${id}" class="org.archive.modules.recrawl.${name}Processor"/>`;
const RECRAWL = {
  beans: recrawl('load', 'PersistLoad') + recrawl('fetched', 'FetchHistory') + recrawl('store', 'PersistStore'),
  after: { preconditions: 'load', fetchHttp: 'fetched', warcWriter: 'store' },
};
const conditionsOf = (site) =>
  site.requests
    .filter(({ path }) => path === '/')
    .map(({ headers }) => [headers['if-none-match'], headers['if-modified-since']].filter(Boolean).length);

describe('the fetch history of a URI', () => {
  const unchangedSite = () =>
    startSite(({ path, headers }) => {
      if (path.includes('.')) return undefined;
      if (headers['if-none-match']) return { status: 304 };
      return { body: links('/page'), headers: { ETag: '"1"', ...(path === '/' && { Refresh: '0; url=/next' }) } };
    });
  const statusesOf = (job, site) =>
    ['/', '/page', '/next'].map((path) => job.crawlLog().find(({ url }) => url === site.url(path))?.status);

  it('gives a 304 the links of its old headers, though FetchHistoryProcessor follows the extractors', async () => {
    const site = await unchangedSite();
    const after = { preconditions: 'load', extractorHtml: 'fetched', warcWriter: 'store' };
    const job = await makeJob({ seeds: [site.url()], ...RECRAWL, after });
    for (let launch = 0; launch < 2; launch++) await job.crawl();
    expect(statusesOf(job, site)).to.eql([304, undefined, 304]);
  });

  it('leaves preciseExtraction every one of several Link headers', async () => {
    const site = await startSite({ '/': { headers: { Link: ['</a>; rel=preload', '</b>; rel=preload'] } } });
    const job = await makeJob({ seeds: [site.url()], ...RECRAWL });
    for (let launch = 0; launch < 2; launch++) await job.crawl(['--improve', 'preciseExtraction']);
    expect(job.crawlLog().map(({ url }) => url)).to.include.members([site.url('/a'), site.url('/b')]);
  });

  it('is loaded by the candidate chain too, for all but the listed seeds', async () => {
    const site = await unchangedSite();
    const after = { candidateScoper: 'load', fetchHttp: 'fetched', warcWriter: 'store' };
    const job = await makeJob({ seeds: [site.url()], ...RECRAWL, after });
    for (let launch = 0; launch < 2; launch++) await job.crawl();
    expect(statusesOf(job, site)).to.eql([200, 304, 304]);
  });

  it('stays with it when it is rescheduled, with the headers that a 304 leaves out', async () => {
    const site = await startSite(({ path, headers }) => {
      if (path !== '/') return undefined;
      return headers['if-none-match']
        ? { status: 304 }
        : { body: 'news', headers: { ETag: '"1"', 'Last-Modified': MODIFIED } };
    });
    const job = await makeJob({
      seeds: [site.url()],
      settings: { ...ONE_TOE, 'again.rescheduleDelaySeconds': 1, 'crawlLimiter.maxDocumentsDownload': 5 },
      beans: `${recrawl('fetched', 'FetchHistory')}<bean id="again" class="org.archive.crawler.postprocessor.ReschedulingProcessor"/>`,
      after: { fetchHttp: 'fetched', disposition: 'again' },
    });
    await job.crawl();

    expect(conditionsOf(site)).to.eql([0, 2, 2]);
    const types = (await job.records()).filter(({ url }) => url === site.url()).map(({ type }) => type);
    expect(types.filter((type) => /response|revisit/.test(type))).to.eql(['response', 'revisit', 'revisit']);
  });

  it('begins with a failed attempt, so that the retry is fetched whole', async () => {
    let tries = 0;
    const site = await startSite(({ path }) => {
      if (path !== '/') return 'a page';
      if (++tries === 2) return (response) => response.socket.end('HTTP/1.1 nonsense\r\n\r\n');
      return { body: links('/behind'), headers: { ETag: '"1"' } };
    });
    const job = await makeJob({ seeds: [site.url()], settings: ONE_TOE, ...RECRAWL });
    await job.crawl();
    await job.crawl();

    expect(conditionsOf(site)).to.eql([0, 1, 0]);
    expect(job.crawlLog().find(({ url }) => url === site.url()).annotations).not.to.contain('duplicate:digest');
  });

  it('passes on no ETag of a reply that was cut off', async () => {
    const cutOff = (response) => {
      response.socket.write('HTTP/1.1 200 OK\r\nETag: "1"\r\nContent-Length: 500\r\n\r\nthe start');
      setTimeout(() => response.socket.resetAndDestroy(), 100);
    };
    const replies = [cutOff, { status: 502, body: 'bad gateway' }, 'the page'];
    const site = await startSite(({ path }) => (path === '/' ? replies.shift() : undefined));
    const job = await makeJob({ seeds: [site.url()], settings: ONE_TOE, ...RECRAWL });
    await job.crawl();
    await job.crawl();
    expect(conditionsOf(site)).to.eql([0, 0, 0]);
  });

  it('makes no condition of a 401 that a credential answers', async () => {
    const challenge = { status: 401, headers: { 'WWW-Authenticate': 'Basic realm="r"', 'Last-Modified': MODIFIED } };
    const site = await startSite(({ path, headers }) => (path !== '/' || headers.authorization ? 'a page' : challenge));
    const login = Object.entries({ domain: `site.test:${site.port}`, realm: 'r', login: 'u', password: 'p' });
    const credentials = `<bean id="credentialStore" class="org.archive.modules.credential.CredentialStore">
      <property name="credentials"><map><entry key="site"><bean class="org.archive.modules.credential.HttpAuthenticationCredential">
      ${login.map(([name, value]) => `<property name="${name}" value="${value}"/>`).join('')}</bean></entry></map></property></bean>`;
    await (
      await makeJob({ seeds: [site.url()], settings: ONE_TOE, ...RECRAWL, beans: RECRAWL.beans + credentials })
    ).crawl();
    expect(conditionsOf(site)).to.eql([0, 0]);
  });
});

describe('the history in a launch from a checkpoint', () => {
  const DIGESTS = ['BdbContentDigestHistory', 'ContentDigestHistoryLoader', 'ContentDigestHistoryStorer']
    .map((name, place) => `<bean id="digests${place}" class="org.archive.modules.recrawl.${name}"/>`)
    .join('');
  const outcomesOf = async (job) =>
    (await job.records())
      .filter(({ type, url }) => /response|revisit/.test(type) && /\/\d$/.test(url))
      .map(({ type, url }) => `${url.at(-1)} ${type}`);

  /** `/1` leads to `/2`, and so on. The checkpoint is taken while `/2` is being fetched, and the crawl then finished. */
  async function checkpointedCrawl(spec) {
    let isHeld = true;
    const site = await startSite(({ path, headers }) => {
      if (!/^\/[1-4]$/.test(path)) return undefined;
      if (path === '/2' && isHeld) return () => {};
      if (headers['if-none-match']) return { status: 304 };
      return { body: links(`/${Math.min(Number(path[1]) + 1, 4)}`) + path, headers: { ETag: '"1"' } };
    });
    const settings = { ...ONE_TOE, 'checkpointService.checkpointOnShutdown': true };
    const job = await makeJob({ seeds: [site.url('/1')], settings, ...spec });
    const run = job.start();
    await until(() => site.paths().includes('/2'));
    run.child.kill('SIGINT');
    await run.printed('Stopping');
    await run.kill('SIGINT');
    isHeld = false;
    await job.crawl();
    return job;
  }

  for (const [kind, spec] of Object.entries({
    address: RECRAWL,
    content: { beans: DIGESTS, after: { fetchHttp: 'digests1', warcWriter: 'digests2' } },
  })) {
    it(`is that of the checkpoint, by ${kind}, and serves the next launch again`, async () => {
      const job = await checkpointedCrawl(spec);
      for (let round = 0; round < 2; round++) {
        await job.crawl(['--checkpoint', 'latest']);
        expect(await outcomesOf(job)).to.eql(['2 response', '3 response', '4 response']);
      }
      await job.crawl();
      expect((await outcomesOf(job))[0]).to.equal('1 revisit');
    });
  }

  it('is preloaded again, and its log is set aside with the others', async () => {
    const job = await checkpointedCrawl({
      beans: RECRAWL.beans + recrawl('log', 'PersistLog'),
      after: { ...RECRAWL.after, store: 'log' },
    });
    const logs = job.list('latest/logs').filter((name) => name.startsWith('persistlog'));
    expect(logs).to.eql(['persistlog.txtser.gz', `persistlog.txtser.gz.${job.list('checkpoints')[0]}`]);
    const flags = ['--checkpoint', 'latest', '--set', `load.preloadSource=${job.launches()[0]}/logs/${logs[0]}`];
    rmSync(job.path('state/inheritrix/history'), { recursive: true });
    await job.crawl(flags);
    expect(job.read('latest/job.log')).to.contain('loaded the history of 3 URIs').and.contain('are not loaded');
  });
});
