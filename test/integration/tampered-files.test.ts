// Others remove, move or truncate a crawl's files while it runs.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { expect } from 'chai';
import { expectWholeCrawl, makeJob, startTreeSite, treeUrls, until } from './support/index.js';

const PAGES = 120;

async function runningCrawl(args = []) {
  const site = await startTreeSite(PAGES, 25);
  const job = await makeJob({ seeds: [site.url()] });
  const run = job.start(args);
  await until(() => job.crawlLog().length > 3);
  await job.committed();
  return { job, run, urls: treeUrls(site, PAGES), warc: job.path('latest/warcs', job.list('latest/warcs')[0]) };
}

describe('an open WARC', () => {
  for (const [what, tamper] of [
    ['removed with its folder', ({ job }) => rmSync(job.path('latest/warcs'), { recursive: true })],
    ['moved', ({ job, warc }) => renameSync(warc, job.path('moved'))],
    [
      'moved and copied back',
      ({ job, warc }) => (renameSync(warc, job.path('moved')), copyFileSync(job.path('moved'), warc)),
    ],
    [
      'moved for a larger file',
      ({ job, warc }) => (renameSync(warc, job.path('moved')), writeFileSync(warc, Buffer.alloc(1e6))),
    ],
    [
      'replaced',
      ({ job, warc }) => (writeFileSync(job.path('big'), Buffer.alloc(1e6)), renameSync(job.path('big'), warc)),
    ],
  ]) {
    it(`is restored if it is ${what}`, async () => {
      const crawl = await runningCrawl();
      tamper(crawl);
      const { code, stderr } = await crawl.run.ended;
      expect(code, stderr).to.equal(0);
      expect(stderr.match(/has been restored/g)).to.have.length(1);
      await expectWholeCrawl(crawl.job, crawl.urls);
    });
  }

  it('ends the crawl if it is cut short', async () => {
    const { run, warc } = await runningCrawl();
    truncateSync(warc, 10);
    const { code, stderr } = await run.ended;
    expect(stderr).to.match(/\.open was removed or cut short/);
    expect(code).to.equal(1);
  });

  it('ends the crawl if another program adds to it, and is whole once that is continued', async () => {
    const { job, run, urls, warc } = await runningCrawl();
    appendFileSync(warc, Buffer.alloc(1e6));
    const { code, stderr } = await run.ended;
    expect(stderr).to.contain('.open was written to by another program');
    expect(code).to.equal(1);
    await job.crawl();
    await expectWholeCrawl(job, urls);
  });
});

describe('a job folder that is moved', () => {
  for (const isNameTaken of [false, true]) {
    it(`ends the crawl, and takes all files along${isNameTaken ? ', though its name is used again' : ''}`, async () => {
      const { job, run, urls } = await runningCrawl();
      const [home, away] = [job.path(), `${job.path()}-moved`];
      renameSync(home, away);
      if (isNameTaken) mkdirSync(home);
      const { code, stderr } = await run.ended;
      const strays = existsSync(home) ? readdirSync(home).filter((name) => name !== 'job.log') : [];
      rmSync(home, { recursive: true, force: true });
      renameSync(away, home);
      expect(stderr).to.contain('was moved or removed');
      expect([code, strays]).to.eql([1, []]);
      await job.crawl();
      await expectWholeCrawl(job, urls);
    });
  }
});

describe('a log', () => {
  it('goes on without a gap of zeros after it is emptied, even through a crash', async () => {
    const { job, run } = await runningCrawl();
    truncateSync(job.path('latest/logs/crawl.log'));
    await run.printed('crawl.log was removed, replaced or changed');
    await run.kill();
    await job.crawl();
    expect(job.read('latest/logs/crawl.log'))
      .to.match(/^\d{4}-/)
      .and.contain(`/${PAGES - 1} `)
      .and.not.contain('\0');
  });

  it('may be emptied with all others in its folder, the unsorted index too', async () => {
    const { job, run } = await runningCrawl(['--improve', 'cdxjIndex']);
    for (const name of job.list('latest/logs')) truncateSync(job.path('latest/logs', name));
    const { code, stderr } = await run.ended;
    expect(code, stderr).to.equal(0);
    expect(stderr).to.contain('captures.cdxj was removed, replaced or changed');
    expect(job.read('latest/indexes/index.cdxj'))
      .to.contain(`/${PAGES - 1} `)
      .and.not.contain('\0');
  });

  it('that others add to keeps their lines, with one warning', async () => {
    const { job, run } = await runningCrawl();
    const path = job.path('latest/logs/uri-errors.log');
    for (const line of ['one\n', 'two\n']) {
      appendFileSync(path, line);
      await job.committed();
    }
    expect((await run.ended).stderr.match(/changed in length/g)).to.have.length(1);
    expect(job.read('latest/logs/uri-errors.log')).to.equal('one\ntwo\n');
  });

  it('that is a symbolic link stays one, at the launch and at a checkpoint', async () => {
    const site = await startTreeSite(PAGES, 25);
    const job = await makeJob({ seeds: [site.url()], files: { target: 'earlier\n' } });
    symlinkSync(job.path('target'), job.path('link'));
    const run = job.start([
      '--set',
      `loggerModule.crawlLogPath=${job.path('link')}`,
      '--set',
      'checkpointService.checkpointOnShutdown=true',
    ]);
    await until(() => job.read('target').includes(site.url()));
    await run.kill('SIGINT');
    expect([job.list('checkpoints').length, lstatSync(job.path('link')).isSymbolicLink()]).to.eql([1, true]);
    expect(job.read('target')).to.match(/^earlier\n\d{4}-/);
  });

  it('may be the null device, but no pipe', async function () {
    const site = await startTreeSite(PAGES);
    const job = await makeJob({ seeds: [site.url()] });
    const runWith = (name) => job.run(['--fresh', '--set', `loggerModule.crawlLogPath=${job.path(name)}`]);
    execFileSync('mkfifo', [job.path('pipe')]);
    expect((await runWith('pipe')).stderr).to.match(/pipe is a pipe.*tail -F"\n$/);
    if (spawnSync('sh', ['-c', 'mknod "$0" c 1 3 && : > "$0"', job.path('null')]).status !== 0) this.skip();
    expect(await runWith('null')).to.include({ code: 0 });
  });

  it('stops the launch if it is job.log, and a pipe without a reader', async () => {
    const job = await makeJob({ seeds: [(await startTreeSite(PAGES)).url()] });
    execFileSync('mkfifo', [job.path('job.log')]);
    expect((await job.run()).stderr).to.match(/job.log is a pipe that nothing reads. Make it a file\n$/);
  });

  it('that two links lead to gets the lines of both', async () => {
    const site = await startTreeSite(PAGES);
    const job = await makeJob({ seeds: [site.url()] });
    const settings = ['crawlLogPath', 'progressLogPath'].flatMap((name) => {
      symlinkSync(job.path('target'), job.path(name));
      return ['--set', `loggerModule.${name}=${job.path(name)}`];
    });
    expect((await job.run(settings)).stderr).not.to.contain('changed in length');
    const fetched = job.read('target').match(/^\d{4}-\S+ +200 /gm);
    expect(fetched).to.have.length(site.paths().filter((path) => path !== '/robots.txt').length);
    expect(job.read('target')).to.contain('discovered').and.contain('CRAWL ENDED');
  });

  it('starts anew after it is rotated, and no line is lost', async () => {
    const { job, run, urls } = await runningCrawl();
    renameSync(job.path('latest/logs'), job.path('rotated'));
    mkdirSync(job.path('latest/logs'));
    expect((await run.ended).code).to.equal(0);
    const [earlier, later] = ['rotated', 'latest/logs'].map((folder) => job.read(`${folder}/crawl.log`));
    expect(later).to.not.equal('');
    expect(
      (earlier + later)
        .trim()
        .split('\n')
        .map((line) => line.split(/ +/)[3]),
    ).to.have.members(urls);
  });
});
