import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { expectWholeCrawl, makeJob, startDns, startTreeSite, treeUrls, until } from './support/index.js';

const STATE = 'state/inheritrix';
const RECRAWL = {
  beans: `<bean id="loader" class="org.archive.modules.recrawl.PersistLoadProcessor"/>
    <bean id="history" class="org.archive.modules.recrawl.FetchHistoryProcessor"/>
    <bean id="storer" class="org.archive.modules.recrawl.PersistStoreProcessor"/>`,
  after: { preconditions: 'loader', fetchHttp: 'history', warcWriter: 'storer' },
};

const fileIn = (job, folder, pattern) =>
  job.path(
    folder,
    job.list(folder).find((name) => pattern.test(name)),
  );
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);

function flipByte(path) {
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(path, bytes);
}

async function expectRefusal(job, text, flags) {
  const { code, stderr } = await job.run(flags);
  expect(stderr).to.contain(text);
  expect(code).to.equal(3);
}

/** It was continued once, so its store has a table as well as a log. */
async function makeKilledJob() {
  const site = await startTreeSite(120, 20);
  const job = await makeJob({ seeds: [site.url()] });
  for (let round = 0; round < 2; round++) await job.killAfter(job.crawlLog().length + 5);
  return { site, job };
}

describe('damaged state', () => {
  it('is refused by the name of the file and left as it is, so that the file can be put back', async () => {
    const { site, job } = await makeKilledJob();
    const launch = `${STATE}/launch`;
    const halve = (path) => truncateSync(path, statSync(path).size >> 1);
    for (const [path, damage] of [
      [fileIn(job, launch, /\.log$/), flipByte],
      [fileIn(job, launch, /\.ldb$/), rmSync],
      [job.path(launch, 'CURRENT'), rmSync],
      [job.path(STATE, 'format'), rmSync],
    ]) {
      const bytes = readFileSync(path);
      damage(path);
      const before = contentsOf(job.path(launch));
      await expectRefusal(job, path);
      expect(contentsOf(job.path(launch))).to.deep.equal(before);
      writeFileSync(path, bytes);
    }
    const warc = job.path(job.launches()[0], 'warcs', job.list('latest/warcs')[0]);
    const bytes = readFileSync(warc);
    truncateSync(warc, 10);
    await expectRefusal(job, `${warc} has 10 bytes`);
    writeFileSync(warc, bytes);

    // The lock holds nothing, so its damage is no reason to stop.
    halve(fileIn(job, `${STATE}/lock`, /^MANIFEST/));
    await job.crawl();
    await expectWholeCrawl(job, treeUrls(site, 120));
  });

  it('gives way to --fresh, which deletes no WARC', async () => {
    const { job } = await makeKilledJob();
    const warcs = contentsOf(job.path('latest/warcs'));
    flipByte(fileIn(job, `${STATE}/launch`, /\.ldb$/));
    await expectRefusal(job, '--fresh');
    await job.crawl(['--fresh', '--set', 'crawlLimiter.maxDocumentsDownload=3']);

    expect(job.launches()).to.have.length(2);
    expect(contentsOf(job.path(job.launches()[0], 'warcs'))).to.deep.equal(warcs);
  });

  it('is refused in the history too, even with --fresh', async () => {
    const site = await startTreeSite(5);
    const job = await makeJob({ seeds: [site.url()], ...RECRAWL });
    await job.crawl();
    const log = fileIn(job, `${STATE}/history`, /\.log$/);
    flipByte(log);
    const asked = site.requests.length;

    await expectRefusal(job, log, ['--fresh']);
    expect(site.requests).to.have.length(asked);
  });

  it('stops a running crawl, which goes on once the file is put back', async () => {
    const site = await startTreeSite(300);
    let damage = () => {};
    const dns = await startDns(() => (damage(), '127.0.0.1'));
    const job = await makeJob({ dns, seeds: [site.url()], ...RECRAWL });
    await job.crawl();
    let table, bytes;
    damage = () => {
      bytes ??= readFileSync((table = fileIn(job, `${STATE}/history`, /\.ldb$/)));
      writeFileSync(table, Buffer.from(bytes).fill(1, 0, bytes.length >> 1));
    };
    await expectRefusal(job, '.ldb has a bad block at byte');

    damage = () => {};
    writeFileSync(table, bytes);
    await job.crawl();
    expect(job.launches()).to.have.length(2);
    const fetched = job.crawlLog().map(({ url }) => url);
    expect(fetched.toSorted()).to.deep.equal(treeUrls(site, 300).toSorted());
  });

  it('stops the crawl too if an action file meets it, and the file is acted on once it is put back', async () => {
    const site = await startTreeSite(3);
    // So many that the store cannot have them in memory when the damage comes.
    const seen = Array.from({ length: 2000 }, (_, number) => site.url(`/seen/${number}/${'x'.repeat(200)}`));
    const settings = {
      'actionDirectory.initialDelaySeconds': 0,
      'actionDirectory.delaySeconds': 1,
      'crawlController.runWhileEmpty': true,
    };
    const job = await makeJob({ seeds: [site.url()], settings });
    const crawlUntil = async (condition) => {
      const run = job.start();
      await until(condition);
      await run.kill('SIGINT');
    };
    const emptied = () => job.read('job.log').split(' EMPTY ').length - 1;
    job.write('action/seen.include', [...seen, ''].join('\n'));
    await crawlUntil(() => emptied() > 0 && !job.list('action').includes('seen.include'));

    const [before, refusal] = [emptied(), expectRefusal(job, '.ldb has a bad')];
    await until(() => emptied() > before);
    const table = fileIn(job, `${STATE}/launch`, /\.ldb$/);
    const bytes = readFileSync(table);
    writeFileSync(table, Buffer.alloc(bytes.length, 1));
    job.write('action/more.schedule', [...seen, site.url('/more'), ''].join('\n'));
    await refusal;

    writeFileSync(table, bytes);
    await crawlUntil(() => job.crawlLog().some(({ url }) => url === site.url('/more')));
    const fetched = job.crawlLog().map(({ url }) => url);
    expect(fetched.toSorted()).to.deep.equal([...treeUrls(site, 3), site.url('/more')].toSorted());
  });

  it('is not touched if a newer release wrote it', async () => {
    const job = await makeJob({ files: { [`${STATE}/format`]: '2\n' } });
    await expectRefusal(job, 'is in format version 2, but this inheritrix reads version 1', ['--fresh']);
    expect(job.list(STATE)).to.deep.equal(['format']);
  });
});

describe('the state of Java Heritrix', () => {
  for (const [name, hasHistory] of [
    ['uri_history', true],
    ['alreadySeenUrl', false],
  ]) {
    it(`is never changed, and with a database "${name}" earns ${hasHistory ? 'a' : 'no'} warning`, async () => {
      const database = `\0\x01${name}\0`;
      const job = await makeJob({ ...RECRAWL, files: { 'state/00000000.jdb': database } });
      const { stderr } = await job.crawl(['--fresh']);

      expect(/is not read.*inheritrix import/s.test(stderr)).to.equal(hasHistory);
      expect(job.read('job.log').includes('inheritrix import')).to.equal(hasHistory);
      expect(job.list('state')).to.deep.equal(['00000000.jdb', 'inheritrix']);
      expect(job.read('state/00000000.jdb')).to.equal(database);
    });
  }
});
