import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { inheritrix, links, makeJob, startSite, until } from './support/index.js';

const recrawl = (id, name) => `<bean id="${id}" class="org.archive.modules.recrawl.${name}"/>`;
const BY_URI = {
  beans: recrawl('load', 'PersistLoadProcessor') + recrawl('fetched', 'FetchHistoryProcessor'),
  after: { preconditions: 'load', fetchHttp: 'fetched' },
};
const BY_DIGEST = {
  beans: recrawl('digests', 'BdbContentDigestHistory') + recrawl('loader', 'ContentDigestHistoryLoader'),
  after: { fetchHttp: 'loader' },
};
/** Of the body "same". */
const DIGEST = '74ZZAVLTGW5IRU3XKXSBKFF6WA54JGPM';

const importInto = (job, ...args) => inheritrix(['import', job.folder, ...args], { cwd: job.folder });
async function imported(job, ...args) {
  const { code, output } = await importInto(job, ...args);
  expect(code, output).to.equal(0);
  return output;
}
const pages = (log) => log.filter(({ hopPath }) => !hopPath.endsWith('P'));
const facts = (log) =>
  pages(log).map(({ url, status, hopPath, via, sourceTag }) => [url, status, hopPath, via, sourceTag].join(' '));
const revisits = async (job) =>
  (await job.records()).filter(({ type, url }) => type === 'revisit' && !/robots|favicon/.test(url));

describe('inheritrix import', function () {
  this.timeout(60_000);

  describe('of a stopped crawl', () => {
    /** A seed that redirects to another host, where each page links to the next two. */
    async function stoppedCrawl(settings = {}, more = {}) {
      const site = await startSite(({ host, path }) => {
        if (path === '/robots.txt')
          return { headers: { 'Content-Type': 'text/plain' }, body: 'User-agent: *\nDisallow: /2' };
        if (host === 'site.test' && path === '/')
          return { status: 301, headers: { Location: site.url('/1', 'moved.test') } };
        const page = Number(path.slice(1));
        return page < 32 ? links(`/${2 * page}`, `/${2 * page + 1}`, 'http://elsewhere.test/') : undefined;
      });
      const spec = { seeds: [site.url()], settings: { 'seeds.sourceTagSeeds': true, ...settings }, ...more };
      const [whole, first, second] = [await makeJob(spec), await makeJob(spec), await makeJob(spec)];
      await Promise.all([whole.crawl(), first.crawl(['--set', 'crawlLimiter.maxDocumentsDownload=10'])]);
      expect(first.crawlLog().length).to.be.below(whole.crawlLog().length);
      const finish = async () => {
        expect((await second.crawl()).stdout).to.include('to finish the crawl imported from');
        return facts(second.crawlLog());
      };
      const rest = facts(whole.crawlLog()).filter((fact) => !facts(first.crawlLog()).includes(fact));
      return { first, second, finish, rest, journal: first.path('latest/logs/frontier.recover.gz') };
    }

    it('crawls exactly the rest, within the budget that is left, and starts anew the time after', async () => {
      const { first, second, finish, rest } = await stoppedCrawl({ 'frontier.queueTotalBudget': 20 });
      await imported(second, first.path('latest/logs'));
      expect(await finish()).to.have.members(rest);
      expect((await second.crawl()).stdout).not.to.include('imported');
    });

    it('keeps the source tag that a script has given', async () => {
      const beans = `<bean id="tag" class="org.archive.modules.ScriptedProcessor"><property name="engineName" value="js"/>
        <property name="scriptSource" value="function process(curi) { if (curi.isSeed()) curi.setSourceTag('seven') }"/></bean>`;
      const { first, second, finish, rest } = await stoppedCrawl({}, { beans, after: { preconditions: 'tag' } });
      await imported(second, first.path('latest/logs'));
      expect(await finish()).to.have.members(rest);
      expect(rest[0]).to.match(/ seven$/);
    });

    it('takes the links from the WARCs when the recovery log is empty', async () => {
      const { first, second, finish, rest, journal } = await stoppedCrawl();
      writeFileSync(journal, '');
      expect(await imported(second, first.path('latest'))).to.include('only the WARCs know');
      expect(await finish()).to.have.members(rest);
    });

    it('fetches pages again whose links are nowhere, and never half a line', async () => {
      const { first, second, finish, rest, journal } = await stoppedCrawl();
      const text = gunzipSync(readFileSync(journal)).toString();
      const cut = text.search(/(?<=^F\+ \S+)\/3 /m) + 1;
      const middle = text.indexOf('\n') + 1;
      writeFileSync(`${journal}.cp00001-20240131235959`, gzipSync(text.slice(0, middle)));
      writeFileSync(journal, gzipSync(text.slice(middle, cut)).subarray(0, -8));
      rmSync(first.path('latest/warcs'), { recursive: true });
      expect(await imported(second, first.path('latest')))
        .to.include('cut short')
        .and.include('fetched already');
      const found = await finish();
      expect(found).to.include.members(rest);
      expect([...rest, ...facts(first.crawlLog())]).to.include.members(found);
    });

    it('keeps the seeds and directives of action files, and makes no seed of a scheduled URI', async () => {
      const site = await startSite(({ path }) => (path === '/' ? links('/a', '/no/') : undefined));
      const [added, plain] = [site.url('/', 'added.test'), site.url('/', 'plain.test')];
      const job = await makeJob({
        files: {
          'old/actions-done/1.a.seeds': `${added}\n-${added}no/\n`,
          'old/actions-done/2.b.schedule': `F+ ${plain}\n`,
          'old/logs/frontier.recover.gz': gzipSync(`F+ ${added}  \nF+ ${plain}  \n`),
        },
      });
      await imported(job, 'old');
      await job.crawl();
      expect([site.paths('added.test'), site.paths('plain.test')]).to.eql([['/', '/a'], ['/']]);
    });

    it('is refused while the job runs, and over an unfinished launch', async () => {
      const site = await startSite(() => () => {});
      const job = await makeJob({ seeds: [site.url()], files: { log: `F+ ${site.url('/a')} L ${site.url()}\n` } });
      const run = job.start();
      await until(() => site.requests.length);
      expect((await importInto(job, 'log')).stderr).to.include('already running this job');
      await job.committed();
      await run.kill();
      expect((await importInto(job, 'log')).stderr).to.include('unfinished launch of its own');
      expect(await imported(job, 'log', '--fresh')).to.include('Queued     2 URIs');
    });
  });

  describe('of captures', () => {
    const cdxLine = (url, time) => `key ${time} ${url} text/html 200 ${DIGEST} - - 10 0 old.warc.gz\n`;

    it('makes revisit records refer to the records of WARCs, even of a torn one', async () => {
      const site = await startSite(({ path, headers }) => {
        if (path !== '/') return path === '/same' ? 'same' : undefined;
        return headers['if-none-match'] === '"1"' ? { status: 304 } : { headers: { ETag: '"1"' }, body: 'tagged' };
      });
      const seeds = [site.url(), site.url('/same')];
      const [old, byDigest, byUri] = await Promise.all(
        [{}, BY_DIGEST, BY_URI].map((spec) => makeJob({ seeds, ...spec })),
      );
      await old.crawl();
      const originals = (await old.records()).filter(({ type, url }) => type === 'response' && seeds.includes(url));
      byDigest.write('old/a.warc.gz.open', readFileSync(old.warcFiles()[0]).subarray(0, -20));
      expect(await imported(byDigest, 'old')).to.include('cut short');
      byUri.write('plain', gunzipSync(readFileSync(old.warcFiles()[0])));
      await imported(byUri, 'plain');
      await Promise.all([byDigest.crawl(), byUri.crawl()]);

      const referred = (await revisits(byDigest)).map(({ headers }) =>
        ['', '-target-uri', '-date'].map((name) => headers[`warc-refers-to${name}`]),
      );
      expect(referred).to.eql(
        originals.map(({ url, headers }) => [headers['warc-record-id'], url, headers['warc-date']]),
      );
      const [tagged, same] = await revisits(byUri);
      expect(tagged.headers['warc-profile']).to.include('server-not-modified');
      expect(same.headers['warc-refers-to-date']).to.equal(originals[1].headers['warc-date']);
    });

    it('lets the newest capture win, within one import and across several', async () => {
      const site = await startSite({ '/': 'same' });
      const files = Object.fromEntries(
        [2020, 2021, 2022].map((year) => [year, cdxLine(site.url(), `${year}0101000000`)]),
      );
      for (const spec of [BY_URI, BY_DIGEST]) {
        const job = await makeJob({ seeds: [site.url()], files: { ...files, 1999: files[2022] }, ...spec });
        await imported(job, '1999', '2020');
        expect(await imported(job, '2021')).to.include('1 entries were as new already');
        await job.crawl();
        expect((await revisits(job))[0].headers['warc-refers-to-date']).to.equal('2022-01-01T00:00:00Z');
      }
    });

    it('stores nothing if a line is damaged, unless told to skip it', async () => {
      const job = await makeJob({ ...BY_URI, files: { index: `${cdxLine('http://a.test/', 20200101000000)}a b\n` } });
      const { code, stderr } = await importInto(job, 'index');
      expect([code, stderr.split('\n')[0]]).to.eql([
        2,
        `${job.path('index')}:2: the line has 2 fields, but a file without a CDX header needs 7, 9, 10 or 11`,
      ]);
      expect(await imported(job, 'index', '--skip-damaged'))
        .to.include('1 URIs stored')
        .and.include('1 damaged');
    });

    it('names the beans to add, and a source that is of no use', async () => {
      const job = await makeJob({ files: { index: cdxLine('http://a.test/', 20200101000000) } });
      expect((await importInto(job, 'index')).stderr).to.include('PersistLoadProcessor');
      expect((await importInto(job, 'crawler-beans.cxml')).stderr).to.include('is not a recovery log');
      expect((await importInto(job, 'absent')).stderr).to.include('does not exist');
      expect(job.list()).not.to.include('state');
    });
  });
});
