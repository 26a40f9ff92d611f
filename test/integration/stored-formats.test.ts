// State that a release wrote must open for ever. If a change of encoding fails these tests, it needs a new format
// version and a reader for the old one. support/make-stored-jobs.ts writes the fixtures of a new version.
import { expect } from 'chai';
import { startStoredSite, STORED, unpackJob } from './support/stored-job.js';

const pagesFrom = (first, last = STORED.pages) =>
  Array.from({ length: last - first + 1 }, (_, index) => `http://site.test/${first + index}`);
/** DNS and robots.txt are left out, because they are fetched again once the fixture is old. */
const isPage = (url) => /^http:\/\/site\.test\/\d+$/.test(url);
const pagesIn = (entries) => entries.map(({ url }) => url).filter(isPage);

describe('state in format 1', () => {
  it('continues a killed launch, with its queue, seen URIs, added seed, cookie and statistics', async () => {
    const [job, { site, flags }] = [await unpackJob('format-1-killed'), await startStoredSite()];
    const { stdout } = await job.crawl(flags);

    expect(stdout).to.contain(`Continuing the unfinished launch ${job.launches()[0]}`);
    const asked = site.requests.filter(({ path }) => isPage(path));
    expect(asked.map(({ path }) => path)).to.eql(pagesFrom(STORED.killedAt));
    expect(new Set(asked.map(({ headers }) => headers.cookie))).to.eql(new Set(['visitor=7']));
    const log = job.crawlLog();
    expect(pagesIn(log)).to.eql(pagesFrom(0));
    expect(log.at(-1)).to.include({ hopPath: 'RLLLL', via: 'http://site.test/19', sourceTag: 'http://old.test/0' });
    expect(pagesIn((await job.records()).filter(({ type }) => type === 'request'))).to.eql(pagesFrom(0));
    expect(job.list('latest/warcs')).to.eql(['stored-00000.warc.gz', 'stored-00001.warc.gz']);

    const fetched = log.filter(({ status }) => status > 0);
    const good = fetched.filter(({ status }) => status === 200);
    expect(job.read('latest/reports/crawl-report.txt')).to.contain(`URI successes: ${fetched.length}\n`);
    expect(job.read('latest/reports/responsecode-report.txt')).to.contain(`${good.length} 200\n`);
    const onSite = fetched.filter(({ url }) => url.startsWith('http://site.test/'));
    expect(job.read('latest/reports/hosts-report.txt')).to.match(new RegExp(`^${onSite.length} \\d+ site.test `, 'm'));
    expect(job.read('latest/reports/seeds-report.txt')).to.contain('200 CRAWLED http://site.test/0');
  });

  it('launches from a checkpoint, and finds the history by URI and by content', async () => {
    const [job, { site, flags }] = [await unpackJob('format-1-killed'), await startStoredSite()];
    await job.crawl([...flags, '--checkpoint', 'latest']);

    expect(pagesIn(job.crawlLog())).to.eql(pagesFrom(STORED.checkpointAt));
    const known = pagesFrom(STORED.checkpointAt, STORED.killedAt - 1);
    const conditional = site.requests.filter(({ path, headers }) => isPage(path) && headers['if-none-match']);
    expect(conditional.map(({ path }) => path)).to.eql(known);
    const originals = (await job.records(job.launches()[0])).filter(
      ({ type, url }) => type === 'response' && known.includes(url),
    );
    const revisits = (await job.records()).filter(({ type, url }) => type === 'revisit' && isPage(url));
    expect(pagesIn(revisits)).to.eql(known);
    expect(revisits.map(({ headers }) => headers['warc-refers-to'])).to.eql(
      originals.map(({ headers }) => headers['warc-record-id']),
    );
  });

  it('finishes a crawl that was imported', async () => {
    const [job, { flags }] = [await unpackJob('format-1-imported'), await startStoredSite()];
    await job.crawl(flags);

    expect(pagesIn(job.crawlLog())).to.eql(pagesFrom(STORED.killedAt));
  });
});
