import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { basename, dirname } from 'node:path';
import { expect } from 'chai';
import { RotatingFile } from '../../src/engine/commit/rotating-file.js';
import {
  expectWholeCrawl,
  inheritrix,
  links,
  LONGER_THAN_A_RETRY_MS,
  makeJob,
  mountSmallDisk,
  start,
  startSite,
  startTreeSite,
  temporaryFolder,
  treeUrls,
  until,
} from './support/index.js';
import { jobWithBrowser, typed } from './support/browser-job.js';
import { startEngine } from './web/start-engine.js';

const PAGES = 150;

describe('a full disk', () => {
  let disk;

  beforeEach(async function () {
    disk = await mountSmallDisk();
    if (disk === undefined) this.skip();
  });

  /** Fills the disk under a running crawl, and waits for the alert. */
  async function stall(settings) {
    const site = await startTreeSite(PAGES, 15);
    const job = await makeJob({ seeds: [site.url()], settings });
    const run = job.start();
    await until(() => job.crawlLog().length > 0);
    disk.fill();
    await run.printed('The disk is full');
    return { site, job, run };
  }

  /** Lets the test's readers find WARCs that are kept outside the launch folder. */
  const linkWarcs = (job) => symlinkSync(`${disk.path}/warcs`, job.path('latest/warcs'));

  for (const [what, setting] of [
    ['WARCs', 'warcWriter.directory'],
    ['state', 'bdb.dir'],
  ]) {
    it(`under the ${what} pauses the crawl, which goes on once there is room`, async () => {
      const { site, job, run } = await stall({ [setting]: disk.path, 'crawlController.maxComputeSeconds': 2 });
      await sleep(300);
      const asked = site.requests.length;
      await sleep(3000);
      expect(site.requests).to.have.length(asked);
      disk.makeRoom();
      const { code, stderr } = await run.ended;

      expect(stderr).to.contain('has room again').and.not.contain('A worker was replaced');
      expect(code).to.equal(0);
      expect(job.read('latest/logs/alerts.log')).to.contain('The disk is full');
      if (what === 'WARCs') linkWarcs(job);
      await expectWholeCrawl(job, treeUrls(site, PAGES));
    });
  }

  // The mirror has no file for the two empty 404s.
  for (const [writer, files] of [
    ['MirrorWriterProcessor', 6],
    ['Kw3WriterProcessor', 8],
  ]) {
    it(`under a ${writer} keeps its URIs queued until there is room`, async () => {
      const site = await startTreeSite(5);
      const job = await makeJob({
        seeds: [site.url()],
        beans: `<bean id="writer" class="org.archive.modules.writer.${writer}"/>`,
        after: { warcWriter: 'writer' },
        settings: { 'writer.path': `${disk.path}/out` },
      });
      disk.fill();
      const run = job.start();
      await run.printed(`The disk is full (in ${disk.path}/out: ENOSPC`);
      disk.makeRoom();
      await run.ended;
      await expectWholeCrawl(job, treeUrls(site, 5));
      const written = readdirSync(`${disk.path}/out`, { recursive: true, withFileTypes: true });
      expect(written.filter((entry) => entry.isFile())).to.have.length(files);
    });
  }

  it('under the cookie file leaves its old cookies', async () => {
    const [path, text] = [`${disk.path}/cookies.txt`, 'site.test\tFALSE\t/\tFALSE\t-1\ta\tb\n'];
    writeFileSync(path, text);
    const job = await makeJob({
      seeds: [(await startSite({})).url()],
      settings: { 'cookieStore.cookiesSaveFile': path },
    });
    disk.fill();
    expect((await job.crawl()).stderr).to.contain('The cookies could not be saved');
    expect(readFileSync(path, 'utf8')).to.equal(text);
  });

  it("shows in the engine's output and in the job's status", async () => {
    const site = await startTreeSite(5);
    const job = await makeJob({ seeds: [site.url()], settings: { 'warcWriter.directory': disk.path } });
    const { act, call, reach, run } = await startEngine(job);
    await act('launch');
    disk.fill();
    await act('unpause');
    await run.printed('job: SEVERE: The disk is full');
    await until(async () => (await call('status')).isWaitingForDisk);
    disk.makeRoom();
    await reach('Finished: FINISHED');
    expect(await call('status')).to.not.have.property('isWaitingForDisk');
  });

  it('under everything costs nothing, though the crawl is interrupted and started again before there is room', async () => {
    const { site, job, run } = await stall({ 'warcWriter.directory': disk.path, 'bdb.dir': disk.path });
    const interrupted = await run.kill('SIGINT');
    expect(interrupted.stderr, interrupted.output).to.contain('Make room, then run the same command');
    expect(interrupted.code).to.equal(1);

    const early = job.start();
    await early.printed('The disk is full');
    await early.kill();
    disk.makeRoom();
    await job.crawl();
    linkWarcs(job);
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('under the checkpoints fails the checkpoint and nothing else', async () => {
    const site = await startTreeSite(PAGES, 15);
    const settings = { 'checkpointService.checkpointsDir': disk.path, 'checkpointService.checkpointOnShutdown': true };
    const job = await makeJob({ seeds: [site.url()], settings });
    disk.fill(8192);
    const run = job.start();
    await until(() => job.crawlLog().length > 10);
    const { code, stderr } = await run.kill('SIGINT');

    expect(stderr).to.match(/Checkpoint cp00001-\d{14} failed: ENOSPC/);
    expect([code, readdirSync(disk.path)]).to.eql([130, ['filler']]);
    await job.crawl();
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('under the state leaves no half of a checkpoint whose wait for room is interrupted', async () => {
    const site = await startTreeSite(PAGES);
    const settings = {
      'bdb.dir': disk.path,
      'checkpointService.checkpointOnShutdown': true,
      'crawlController.runWhileEmpty': true,
    };
    const job = await makeJob({ seeds: [site.url()], settings });
    const run = job.start();
    await until(() => job.crawlLog().length === treeUrls(site, PAGES).length);
    await sleep(1500);
    // Enough for the commits of an idle crawl, but not for opening the store again.
    disk.fill(12_288);
    run.child.kill('SIGINT');
    await run.printed('The disk is full');
    const { code, stderr } = await run.kill('SIGINT');

    expect(stderr).to.match(/Checkpoint cp00001-\d{14} failed: interrupted/);
    expect([code, job.list('checkpoints')]).to.eql([1, []]);
    disk.makeRoom();
    await job.crawl(['--set', 'crawlController.runWhileEmpty=false']);
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  for (const [what, megabytes, more] of [
    ['a large reply', 1, {}],
    ['its record', 4, {}],
    [
      "a second writer's record",
      7,
      {
        beans: '<bean id="arcWriter" class="org.archive.modules.writer.ARCWriterProcessor"/>',
        after: { warcWriter: 'arcWriter' },
      },
    ],
  ]) {
    it(`with no scratch room for ${what} keeps the URI queued, and asks for it only once there is`, async () => {
      const body = randomBytes(3 << 20);
      const site = await startSite({ '/': links('/big'), '/big': { body, headers: { 'Content-Type': 'image/png' } } });
      const job = await makeJob({
        seeds: [site.url()],
        settings: { 'crawlController.scratchDir': disk.path },
        ...more,
      });
      disk.fill(megabytes << 20);
      const run = job.start();
      await run.printed('The disk is full (in the scratch folder');
      await sleep(LONGER_THAN_A_RETRY_MS);
      expect(readdirSync(disk.path)).to.eql(['filler']);
      disk.makeRoom();
      expect((await run.ended).code).to.equal(0);
      expect(site.requests.filter(({ path }) => path === '/big')).to.have.length(2);

      const captures = (await job.records()).filter(({ type, url }) => type === 'response' && url.endsWith('/big'));
      expect(captures).to.have.length(1);
      expect(captures[0].block.subarray(-body.length).equals(body)).to.equal(true);
    });
  }

  it("keeps no record of a page's subresources while the page waits for scratch room", async () => {
    const site = await startSite({
      '/': '<script>fetch("/a").then((reply) => reply.blob()).then(() => fetch("/b"))</script>',
      '/a': typed('application/octet-stream', randomBytes(2 << 20)),
      '/b': typed('application/octet-stream', randomBytes(5 << 20)),
    });
    const job = await jobWithBrowser('chromium', [site.url()], { 'crawlController.scratchDir': disk.path });
    disk.fill(10 << 20);
    const run = job.start();
    await run.printed('The disk is full (in the scratch folder');
    await sleep(LONGER_THAN_A_RETRY_MS);
    expect([readdirSync(disk.path), site.paths().filter((path) => path === '/b')]).to.eql([['filler'], ['/b']]);
    disk.makeRoom();
    expect((await run.ended).code).to.equal(0);
    const captured = (await job.records()).filter(({ type }) => type === 'response').map(({ url }) => url);
    expect(captured).to.include.members([site.url('/a'), site.url('/b')]);
  });

  it('names the reply that the scratch disk is too small for, and goes on with another scratchDir', async () => {
    const site = await startSite({ '/': links('/big'), '/big': typed('image/png', randomBytes(10 << 20)) });
    const job = await makeJob({ seeds: [site.url()], settings: { 'crawlController.scratchDir': disk.path } });
    const run = job.start();
    await run.printed(`where ${site.url('/big')} needs over 1`);
    expect((await run.kill('SIGINT')).code).to.equal(130);
    writeFileSync(job.path('crawler-beans.cxml'), job.read('crawler-beans.cxml').replace(disk.path, 'scratch'));
    expect((await job.run()).code).to.equal(0);
    expect(site.paths().filter((path) => path !== '/robots.txt')).to.eql(['/', '/big', '/big']);
  });

  for (const [place, settings] of Object.entries({
    "a writer's directory": () => ({ 'warcWriter.directory': disk.path }),
    'a store path that starts from it': () => ({
      'warcWriter.directory': dirname(disk.path),
      'warcWriter.storePaths[0]': basename(disk.path),
    }),
  })) {
    it(`is kept off by DiskSpaceMonitor, which pauses below its threshold on ${place}`, async () => {
      const site = await startTreeSite(5);
      const job = await makeJob({
        seeds: [site.url()],
        beans: '<bean id="monitor" class="org.archive.crawler.monitor.DiskSpaceMonitor"/>',
        settings: { 'monitor.pauseThresholdMiB': 8, ...settings() },
      });
      disk.fill(4 << 20);
      const run = job.start();
      await run.printed('Low Disk Pause');
      await until(() => job.read('job.log').includes('PAUSED'));
      expect(site.paths()).to.deep.equal([]);
      disk.makeRoom();

      expect((await run.ended).code).to.equal(0);
      expect(site.paths()).to.have.length(6);
    });
  }

  it("leaves no half of a script's output beside it", async () => {
    disk.fill(16_384);
    const job = await makeJob({
      settings: {
        'actionDirectory.initialDelaySeconds': 0,
        'actionDirectory.doneDir': `${disk.path}/done`,
        'crawlController.runWhileEmpty': true,
      },
      files: { 'action/long.js': 'rawOut.println("x".repeat(100000))\n' },
    });
    const run = job.start();
    await until(() => job.list('action').join() === 'done');
    await run.printed('long.js.out: ENOSPC');
    expect(readdirSync(`${disk.path}/done`).join()).to.match(/^\d{17}\.long\.js$/);
  });

  it('moves an action file to the other disk once there is room, and acts on it once', async () => {
    disk.fill(16_384);
    const site = await startSite({ '/': 'page' });
    const list = `F+ ${site.url()} L ${site.url()}\n${'\n'.repeat(50_000)}`;
    const job = await makeJob({
      settings: {
        'actionDirectory.initialDelaySeconds': 0,
        'actionDirectory.delaySeconds': 1,
        'actionDirectory.doneDir': `${disk.path}/done`,
        'crawlController.runWhileEmpty': true,
      },
      files: { 'action/long.force': list },
    });
    await job.start().printed('long.force could not be moved');
    await sleep(2500);
    expect([job.list('action'), readdirSync(`${disk.path}/done`)]).to.eql([['long.force'], []]);

    disk.makeRoom();
    await until(() => job.list('action').join() === 'done' && job.list('action/done').length === 1);
    expect(job.read(`action/done/${job.list('action/done')[0]}`)).to.equal(list);
    expect(site.paths()).to.eql(['/']);
  });

  it("leaves each line once if the checkpoints' logs cannot be joined, and joins them later", async () => {
    const parts = [1, 2].map((part) => Array.from({ length: 50_000 }, (_, line) => `${part} ${line}\n`).join(''));
    parts.forEach((text, at) => writeFileSync(`${disk.path}/log.cp0000${at + 1}-20240131235959`, text));
    const log = new RotatingFile(`${disk.path}/log`, () => undefined);
    const logs = () => readdirSync(disk.path).filter((name) => name.startsWith('log'));
    const isWhole = () =>
      logs()
        .sort()
        .map((name) => readFileSync(`${disk.path}/${name}`))
        .join('') === parts.join('');

    disk.fill(100_000);
    expect(await log.mergeParts().catch(({ code }) => code)).to.equal('ENOSPC');
    expect(isWhole()).to.equal(true);
    disk.makeRoom();
    await log.mergeParts();
    expect([logs(), isWhole()]).to.eql([['log.cp00002-20240131235959'], true]);
  });

  it('leaves no half of a new job, and keeps a folder that was there', async () => {
    const make = (name) =>
      inheritrix(['new', `${disk.path}/${name}`, '--seed', 'a.test', '--contact', 'https://a.test/']);
    mkdirSync(`${disk.path}/empty`);
    disk.fill();
    for (const name of ['new', 'empty']) expect((await make(name)).stderr).to.match(/ENOSPC|no space/i);
    expect(readdirSync(disk.path, { recursive: true })).to.have.members(['empty', 'filler']);
    disk.makeRoom();
    for (const name of ['new', 'empty']) expect((await make(name)).code).to.equal(0);
  });

  it("leaves no half of the engine's certificate to stop the next start", async () => {
    const flags = ['-a', 'admin:secret', '-p', '0', '-b', '127.0.0.1', '-j', temporaryFolder()];
    disk.fill();
    expect((await inheritrix(flags, { cwd: disk.path })).stderr).to.match(/adhoc\.pem.*ENOSPC/);
    disk.makeRoom();
    await start(flags, { cwd: disk.path }).printed('The console is at');
    expect(readdirSync(disk.path)).to.eql(['adhoc.pem']);
  });
});
