import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import {
  expectWholeCrawl,
  inheritrix,
  LONGER_THAN_A_RETRY_MS,
  makeJob,
  startSite,
  startTreeSite,
  temporaryFolder,
  treeUrls,
  until,
} from './support/index.js';

const PRELOAD = fileURLToPath(new URL('./support/fail-once.cjs', import.meta.url));

const failing = (name, { source: pattern }) => ({
  env: {
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    FAIL_ONCE: JSON.stringify({ name, pattern, marker: join(temporaryFolder(), 'failed') }),
  },
});

function makeUnreachable(path) {
  rmSync(path, { recursive: true });
  symlinkSync(basename(path), path);
}

async function killedMidway() {
  const site = await startTreeSite(120, 20);
  const job = await makeJob({ seeds: [site.url()] });
  await job.killAfter(10);
  return { site, job };
}

describe('an I/O error', () => {
  for (const [what, name] of [
    ['a reply', 'openSync'],
    ['a large record', 'open'],
  ]) {
    it(`in the scratch file of ${what} has its URI fetched again`, async () => {
      const body = randomBytes(3 << 20);
      const site = await startSite({ '/': { body, headers: { 'Content-Type': 'image/png' } } });
      const job = await makeJob({ seeds: [site.url()] });
      const { stderr } = await job.crawl([], failing(name, /scratch.inheritrix-/));

      expect(stderr).to.contain('A scratch file has failed (EIO');
      const isSeed = ({ url }) => url === site.url();
      expect(
        job
          .crawlLog()
          .filter(isSeed)
          .map(({ status }) => status),
      ).to.eql([200]);
      const captures = (await job.records()).filter((record) => record.type === 'response' && isSeed(record));
      expect(captures.map(({ block }) => block.subarray(-body.length).equals(body))).to.eql([true]);
    });
  }

  it('in measuring the disk for a long reply costs nothing', async () => {
    const site = await startSite({ '/': { body: Buffer.alloc(40 << 20), headers: { 'Content-Type': 'image/png' } } });
    const job = await makeJob({ seeds: [site.url()] });
    await job.crawl([], failing('statfsSync', /scratch$/));
    expect(job.crawlLog().find(({ url }) => url === site.url())).to.include({ status: 200, size: `${40 << 20}` });
  });

  it('of the scratch folder has no site asked while it lasts, and that folder made again', async () => {
    const site = await startSite(({ path }) => {
      if (path === '/robots.txt') makeUnreachable(job.path('scratch'));
      return path === '/' ? 'x'.repeat(3 << 20) : undefined;
    });
    const job = await makeJob({ seeds: [site.url()] });
    const run = job.start();
    await until(() => site.paths().includes('/'));
    await sleep(LONGER_THAN_A_RETRY_MS);
    rmSync(job.path('scratch'));
    expect((await run.ended).stderr).to.contain('A scratch file has failed (ELOOP');
    expect(site.requests.filter(({ path }) => path === '/')).to.have.length(2);
    expect(job.crawlLog().find(({ url }) => url === site.url()).status).to.equal(200);
  });

  it("in a finished launch's folder does not hinder the next", async () => {
    const site = await startTreeSite(3);
    const job = await makeJob({ seeds: [site.url()] });
    await job.crawl();
    makeUnreachable(job.path(job.launches()[0], 'warcs'));
    await job.crawl();
    await expectWholeCrawl(job, treeUrls(site, 3));
  });

  it("in an unfinished launch's folder is only a warning with --fresh", async () => {
    const { site, job } = await killedMidway();
    makeUnreachable(job.path(job.launches()[0], 'warcs'));
    expect((await job.run()).code).to.equal(1);
    expect((await job.crawl(['--fresh'])).stderr).to.match(/\.open of the last launch is left as it is.*ELOOP/);
    await expectWholeCrawl(job, treeUrls(site, 120));
  });

  it('in the newest checkpoint does not make an older one the latest', async () => {
    const site = await startTreeSite(300, 20);
    const job = await makeJob({ seeds: [site.url()], settings: { 'checkpointService.checkpointOnShutdown': true } });
    for (const lines of [10, 30]) {
      const run = job.start();
      await until(() => job.crawlLog().length > lines);
      await run.kill('SIGINT');
    }
    makeUnreachable(job.path('checkpoints', job.list('checkpoints')[1], 'valid'));
    const { code, stderr } = await job.run(['--checkpoint', 'latest']);
    expect([code, stderr.includes('ELOOP'), job.launches().length]).to.eql([1, true, 1]);
  });

  it('in the scratch copy of a seed list leaves the action file for another try', async () => {
    const site = await startSite(() => 'page');
    const settings = {
      'actionDirectory.initialDelaySeconds': 0,
      'actionDirectory.delaySeconds': 1,
      'crawlController.runWhileEmpty': true,
    };
    const job = await makeJob({ settings, files: { 'action/more.seeds': `${site.url()}\n` } });
    const run = job.start([], failing('openSync', /inheritrix-seeds-/));
    await until(() => site.paths().length > 0 && job.list('action/done').length > 0);
    expect((await run.kill('SIGINT')).stderr).to.contain('more.seeds is passed over');
  });

  for (const [what, pattern] of [
    ['its state', /inheritrix.launch$/],
    ['a log', /crawl\.log$/],
  ]) {
    it(`in looking for ${what} stops a continued launch, and costs nothing`, async () => {
      const { site, job } = await killedMidway();
      appendFileSync(job.path('latest/logs/crawl.log'), 'not committed\n');

      const { code, stderr } = await job.run([], failing('statSync', pattern));
      expect([code, stderr.includes('EIO')]).to.eql([1, true]);
      await job.crawl();
      expect(job.launches()).to.have.length(1);
      await expectWholeCrawl(job, treeUrls(site, 120));
    });
  }

  it('in looking for the seeds does not make them count as none', async () => {
    const site = await startTreeSite(3);
    const job = await makeJob({ seeds: [site.url()] });
    makeUnreachable(job.path('seeds.txt'));
    const { code, stderr } = await job.run();
    expect(stderr).to.match(/seeds\.txt.*ELOOP/);
    expect(code).not.to.equal(0);
  });

  it('in the last commit is told as such, and the next run closes the WARC', async () => {
    const site = await startTreeSite(3);
    const job = await makeJob({ seeds: [site.url()] });
    const { code, stderr } = await job.run([], failing('promises.rename', /\.open$/));
    expect([code, stderr.includes('The crawl had ended, and failed in its last commit')]).to.eql([1, true]);
    await job.crawl();
    expect(job.warcFiles(job.launches()[0]).map((path) => path.endsWith('.warc.gz'))).to.eql([true]);
  });

  it('at the end of an import lets the same command do it again', async () => {
    const job = await makeJob({ files: { log: 'F+ http://site.test/a L http://site.test/\n' } });
    const command = ['import', job.folder, job.path('log')];
    expect((await inheritrix(command, failing('renameSync', /inheritrix.launch$/))).code).to.equal(1);
    const { code, output } = await inheritrix(command);
    expect(code, output).to.equal(0);
  });
});
