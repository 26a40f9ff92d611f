import { appendFileSync, readFileSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import {
  expectWholeCrawl,
  links,
  makeJob,
  startHeldCrawl,
  startSite,
  startTreeSite,
  treeUrls,
  until,
} from './support/index.js';

describe('continuing a launch', () => {
  it('captures every URL once, however often the process is killed', async function () {
    this.timeout(180_000);
    const hosts = ['a.test', 'b.test', 'c.test', 'd.test'];
    const site = await startTreeSite(250, 25);
    const job = await makeJob({
      seeds: hosts.map((host) => site.url('/', host)),
      settings: { 'warcWriter.maxFileSizeBytes': 100_000 },
    });
    const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: 900 })), { seed: 5, numRuns: 10 });
    for (const [round, delayMs] of moments.entries()) {
      const run = job.start();
      // Every third kill falls into the start and the recovery.
      if (round % 3 > 0) await run.printed('aunch');
      await sleep(round % 3 > 0 ? delayMs : delayMs / 2);
      if (round % 5 === 4) run.child.kill('SIGINT');
      await sleep(delayMs % 40);
      await run.kill();
    }
    await job.crawl();

    expect(job.launches()).to.have.length(1);
    const urls = treeUrls(site, 250, hosts);
    await expectWholeCrawl(job, urls);
    const journal = String(gunzipSync(readFileSync(job.path('latest/logs/frontier.recover.gz'))));
    expect(journal.match(/(?<=^Fs )\S+/gm).sort()).to.deep.equal(urls);
    expect(job.read('latest/logs/progress-statistics.log').match(/timestamp/g)).to.have.length(1);
  });

  it('cuts torn tails back and writes on in the same WARC, even after the job was moved', async () => {
    const { job, run, site, urls } = await startHeldCrawl();
    await run.kill();
    expect(job.warcFiles()).to.have.length(1);
    expect(job.warcFiles()[0]).to.match(/\.warc\.gz\.open$/);
    appendFileSync(job.warcFiles()[0], '\x1f\x8b\x08 half a record'.repeat(1000), 'latin1');
    appendFileSync(job.path('latest/logs/crawl.log'), 'half a line'.repeat(1000));
    renameSync(job.folder, (job.folder += '-moved'));
    const { stdout } = await job.crawl();

    expect(stdout).to.contain(`Continuing the unfinished launch ${job.launches()[0]}: 6 fetched, 3 queued`);
    await expectWholeCrawl(job, urls);
    expect(job.warcFiles()).to.have.length(1);
    expect(job.read('latest/logs/crawl.log')).not.to.contain('half');
    expect(site.paths()).to.deep.equal(['/', '/1', '/2', '/3', '/3', '/4', '/5']);
  });

  it('carries on with cookies, robots rules, added seeds, attempts and budgets', async () => {
    let isHeld = true;
    const site = await startSite(({ host, path }) => {
      if (path === '/robots.txt') return 'User-agent: *\nDisallow: /private';
      if (host === 'old.test') return { status: 301, headers: { Location: site.url('/', 'new.test') } };
      if (path === '/') return { body: links('/flaky'), headers: { 'Set-Cookie': 'visitor=7' } };
      if (path !== '/flaky') return 'the end';
      if (site.paths('new.test').length < 4) return (response) => response.socket.end('HTTP/1.1 nonsense\r\n\r\n');
      return isHeld ? () => {} : links('/private', '/1', '/2', '/3');
    });
    const job = await makeJob({
      seeds: [site.url('/', 'old.test')],
      settings: { 'frontier.queueTotalBudget': 9 },
    });
    const run = job.start();
    await until(
      () =>
        site.paths('new.test').length === 4 && job.read('latest/logs/nonfatal-errors.log').match(/flaky/g)?.length >= 2,
    );
    await job.committed();
    await run.kill();
    isHeld = false;
    const before = site.requests.length;
    await job.crawl();

    const later = site.requests.slice(before);
    expect(later.map(({ path }) => path)).to.deep.equal(['/flaky', '/1', '/2']);
    expect(later.map(({ headers }) => headers.cookie)).to.deep.equal(Array(3).fill('visitor=7'));
    expect(job.dns.asked).to.deep.equal(['old.test', 'new.test']);
    expect(job.crawlLog().find(({ url }) => url.endsWith('/flaky')).annotations).to.contain('3t');
    expect(job.read('latest/reports/seeds-report.txt')).to.contain(`200 CRAWLED ${site.url('/', 'new.test')}`);
  });

  it('queues each of many seeds once, though it is killed among them', async () => {
    const seeds = Array.from({ length: 30_000 }, (_, page) => `http://site.invalid/${page}`);
    const job = await makeJob({
      seeds,
      settings: { 'frontier.queueTotalBudget': 0, 'frontier.dumpPendingAtClose': true },
    });
    const run = job.start();
    await until(() => job.list('latest/logs').includes('crawl.log'));
    await job.committed();
    await run.kill();
    await job.crawl();

    expect(job.crawlLog().map(({ url }) => url)).to.deep.equal(seeds);
  });

  it('starts no URI when it was cut off after it had reached a limit', async () => {
    const { job, run, site } = await startHeldCrawl();
    await run.kill();
    await job.crawl(['--set', 'crawlLimiter.maxDocumentsDownload=6']);

    expect(site.paths()).to.deep.equal(['/', '/1', '/2', '/3']);
  });

  for (const [signals, code] of [
    [['SIGTERM'], 143],
    [['SIGINT', 'SIGINT'], 130],
  ]) {
    it(`closes its files on ${signals.join(' and ')}, and goes on in the next run`, async () => {
      const { job, run, urls } = await startHeldCrawl();
      for (const signal of signals) {
        run.child.kill(signal);
        await run.printed('Stopping');
      }
      const result = await run.ended;

      expect(result.code).to.equal(code);
      expect(result.stdout).to.contain('Run the same command to continue');
      expect(job.warcFiles()[0]).to.match(/\.warc\.gz$/);
      expect(job.read('latest/logs/progress-statistics.log')).to.contain('Ended by operator');
      expect(job.list('latest/reports')).to.contain('crawl-report.txt');
      await job.crawl();
      await expectWholeCrawl(job, urls);
    });
  }

  it('starts anew with --fresh, and keeps what the old launch had committed', async () => {
    const { job, run, urls } = await startHeldCrawl();
    await run.kill();
    appendFileSync(job.warcFiles()[0], 'torn');
    await job.crawl(['--fresh']);

    const [old, fresh] = job.launches();
    expect(fresh).to.be.a('string');
    await expectWholeCrawl(job, urls);
    expect(job.warcFiles(old)[0]).to.match(/\.warc\.gz$/);
    expect(String(gunzipSync(readFileSync(job.warcFiles(old)[0]))).match(/^WARC-Type: response/gm)).to.have.length(6);
  });

  it('refuses a second process and leaves the first alone', async () => {
    const { job, run } = await startHeldCrawl();
    const jobLog = job.read('job.log');
    for (const flags of [[], ['--fresh']]) {
      const second = await job.run(flags);
      expect(second.code).to.equal(3);
      expect(second.stderr).to.contain('Another process is already running this job');
    }
    expect(job.read('job.log')).to.equal(jobLog);
    expect(run.result.code).to.equal(null);
  });

  it('launches a finished job anew', async () => {
    const site = await startTreeSite(2);
    const job = await makeJob({ seeds: [site.url()] });
    await job.crawl();
    const { stdout } = await job.crawl();

    expect(stdout).to.contain(`Launched ${job.path(job.launches()[1])}`);
    await expectWholeCrawl(job, treeUrls(site, 2));
  });
});
