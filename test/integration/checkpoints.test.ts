import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, statSync, truncateSync } from 'node:fs';
import { expect } from 'chai';
import { expectWholeCrawl, makeJob, startTreeSite, treeUrls, until } from './support/index.js';

const PAGES = 60;

async function makeSavingJob(settings = {}) {
  const site = await startTreeSite(PAGES, 15);
  const job = await makeJob({
    seeds: [site.url()],
    settings: { 'checkpointService.checkpointOnShutdown': true, ...settings },
  });
  /** Crawls a few pages further, then has a signal save a checkpoint. */
  const save = async () => {
    const [before, run] = [site.requests.length, job.start()];
    await until(() => site.requests.length > before + 4);
    return run.kill('SIGINT');
  };
  return { site, job, save };
}

describe('checkpoints', () => {
  it('are numbered, and give their names to the logs so far', async () => {
    const { site, job, save } = await makeSavingJob();
    await save();
    await save();
    await job.crawl();

    const names = job.list('checkpoints');
    expect(names.join()).to.match(/^cp00001-\d{14},cp00002-\d{14}$/);
    for (const name of names) {
      expect(job.list(`checkpoints/${name}`)).to.contain('valid');
      expect(job.list('latest/logs')).to.include.members([`crawl.log.${name}`, `frontier.recover.gz.${name}`]);
      expect(job.read('job.log')).to.contain(`CHECKPOINTED ${name}`);
    }
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('leave the same URIs to each of three launches, which have whole launch folders', async () => {
    const { site, job, save } = await makeSavingJob();
    await save();
    const [name] = job.list('checkpoints');
    const done = new Set(job.crawlLog().map(({ url }) => url));
    const pending = treeUrls(site, PAGES).filter((url) => !done.has(url));
    const firstLaunch = await job.records();

    for (const wanted of [name, 'latest', `./checkpoints/${name}/`]) {
      const { stdout } = await job.crawl(['--checkpoint', wanted], { cwd: job.folder });
      expect(stdout).to.contain(`from checkpoint ${name}`);
      expect(job.crawlLog().map(({ url }) => url)).to.have.members(pending);
      expect(job.read('latest/logs/progress-statistics.log')).to.match(/^\s*timestamp/);
      expect(job.read('latest/surts.dump')).to.contain('http://(test,site,');
      expect((await job.records())[0].type).to.equal('warcinfo');
    }
    expect(job.launches()).to.have.length(4);
    expect(await job.records(job.launches()[0])).to.have.length(firstLaunch.length);
  });

  it('lose no crawl if a launch from one is cut off while it replaces the state', async () => {
    const { site, job, save } = await makeSavingJob();
    await save();
    const state = job.path('state/inheritrix/launch');
    cpSync(state, `${state}.staged`, { recursive: true });
    renameSync(state, `${state}.discarded`);

    expect((await job.crawl()).stdout).to.contain('Continuing');
    expect(job.list('state/inheritrix').filter((name) => name.startsWith('launch'))).to.eql(['launch']);
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('keep only the latest with forgetAllButLatest, and join its logs', async () => {
    const { site, job, save } = await makeSavingJob({ 'checkpointService.forgetAllButLatest': true });
    for (let round = 0; round < 3; round++) await save();
    await job.crawl();

    const names = job.list('checkpoints');
    expect(names.join()).to.match(/^cp00003-\d{14}$/);
    const logs = job.list('latest/logs').filter((log) => log.startsWith('crawl.log'));
    expect(logs).to.deep.equal(['crawl.log', `crawl.log.${names[0]}`]);
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('have their logs joined by the continued launch, if a crash cut that off', async () => {
    const { site, job, save } = await makeSavingJob();
    for (let round = 0; round < 2; round++) await save();
    const parts = () => job.list('latest/logs').filter((log) => log.startsWith('crawl.log.'));
    const [first, second] = parts().map((name) => job.path('latest/logs', name));
    const { size } = statSync(first);
    appendFileSync(first, readFileSync(second));
    renameSync(second, `${second}.at${size}`);
    await job.crawl();
    expect(parts().join()).to.match(/^crawl\.log\.cp00002-\d{14}$/);
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('remove the one that a crash cut off, and no other', async () => {
    const { job, save } = await makeSavingJob();
    for (let round = 0; round < 2; round++) await save();
    const [whole, cutOff] = job.list('checkpoints');
    rmSync(job.path('checkpoints', cutOff, 'valid'));
    job.write('checkpoints/cp00009-20000101000000/inheritrix/format', '1\n');
    await save();
    expect(job.list('checkpoints').join()).to.match(RegExp(`^${whole},cp00003-\\d{14},cp00009-20000101000000$`));
  });

  it('leave the last good one, and the crawl, unharmed when they fail', async () => {
    const { site, job, save } = await makeSavingJob({ 'checkpointService.forgetAllButLatest': true });
    await save();
    const good = job.list('checkpoints');
    job.write('blocked', 'a file where the folder should be');
    const run = job.start(['--set', 'checkpointService.checkpointsDir=blocked']);
    await run.printed('Continuing');
    const { stderr } = await run.kill('SIGINT');

    expect(stderr).to.match(/Checkpoint cp00002-\d{14} failed/);
    job.write('checkpoints/cp00003-29990101000000/inheritrix/format', '1\n');
    await job.crawl();
    await expectWholeCrawl(job, treeUrls(site, PAGES));
    expect((await job.crawl(['--checkpoint', 'latest'])).stdout).to.contain(`from checkpoint ${good[0]}`);
  });

  it('are refused by name when unknown, damaged or newer, at no cost to the unfinished launch', async () => {
    const { site, job, save } = await makeSavingJob();
    await save();
    const [name] = job.list('checkpoints');
    const folder = `checkpoints/${name}/inheritrix`;
    const expectRefusal = async (wanted, code, text) => {
      const result = await job.run(['--checkpoint', wanted]);
      expect(result.stderr).to.contain(text);
      expect(result.code).to.equal(code);
    };

    await expectRefusal('cp00009', 2, `There are: ${name}`);
    const log = job.list(`${folder}/launch`).find((file) => file.endsWith('.log'));
    truncateSync(job.path(folder, 'launch', log), 100);
    await expectRefusal(name, 3, job.path(folder, 'launch', log));
    job.write(`${folder}/format`, '2\n');
    await expectRefusal(name, 3, 'format version 2');
    rmSync(job.path(folder), { recursive: true });
    await expectRefusal(name, 2, 'inheritrix import');

    expect((await job.crawl()).stdout).to.contain('Continuing');
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });
});
