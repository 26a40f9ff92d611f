// A job that is edited, copied or restored while its launch is unfinished.
import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect } from 'chai';
import {
  expectWholeCrawl,
  readWarc,
  startHeldCrawl,
  temporaryFolder,
  TestJob,
  inheritrix,
  links,
  makeJob,
  startSite,
  until,
  sheet,
  startTreeSite,
  treeUrls,
} from './support/index.js';

const edit = (job, from, to) => job.write('crawler-beans.cxml', job.read('crawler-beans.cxml').replaceAll(from, to));
const plainText = (path) => String(/\.gz(\.open)?$/.test(path) ? gunzipSync(readFileSync(path)) : readFileSync(path));
const responsesIn = (path) => plainText(path).match(/^WARC-Type: response/gm).length;
const responsesByFile = (folder) =>
  readdirSync(folder)
    .sort()
    .filter((name) => !name.startsWith('.'))
    .map((name) => [name.slice(name.indexOf('.warc')), responsesIn(join(folder, name))]);

async function killedCrawl(spec) {
  const held = await startHeldCrawl(spec);
  await held.run.kill();
  return held;
}

describe('a launch that is continued with an edited config', () => {
  for (const [first, then] of [
    ['.warc.gz', '.warc'],
    ['.warc', '.warc.gz'],
  ]) {
    it(`closes its ${first} and goes on in a ${then}`, async () => {
      const { job, urls } = await killedCrawl({ settings: { 'warcWriter.compress': first.endsWith('gz') } });
      await job.crawl(['--set', `warcWriter.compress=${then.endsWith('gz')}`]);
      expect(responsesByFile(job.path('latest/warcs'))).to.eql([
        [first, 6],
        [then, 3],
      ]);
      await expectWholeCrawl(job, urls);
    });
  }

  for (const [what, flags, oldName, newName] of [
    ['prefix', ['--set', 'warcWriter.prefix=X']],
    ['warcinfo', ['--set', 'metadata.robotsPolicyName=ignore']],
    ['name', [], 'warcWriter', 'writer'],
  ]) {
    it(`closes the WARC of a writer that has another ${what}`, async () => {
      const { job, urls } = await killedCrawl();
      if (oldName) edit(job, oldName, newName);
      await job.crawl(flags);
      expect(job.warcFiles().map(responsesIn)).to.eql([6, 3]);
      await expectWholeCrawl(job, urls);
    });
  }

  it('writes to a changed folder at once', async () => {
    const { job } = await killedCrawl();
    await job.crawl(['--set', 'warcWriter.directory=other']);
    const found = ['latest', 'other'].flatMap((folder) => responsesByFile(job.path(folder, 'warcs')));
    expect(found.flat()).to.eql(['.warc.gz', 6, '.warc.gz', 3]);
  });

  it('keeps apart two writers whose files have the same name, in a job that was moved', async () => {
    const { job } = await killedCrawl({
      beans: '<bean id="second" class="org.archive.modules.writer.WARCWriterChainProcessor"/>',
      after: { warcWriter: 'second' },
      settings: { 'warcWriter.template': 'a', 'second.template': 'a', 'second.directory': 'other' },
    });
    renameSync(job.folder, (job.folder += '-moved'));
    await job.crawl();
    for (const folder of ['latest', 'other'])
      expect(responsesByFile(job.path(folder, 'warcs'))).to.eql([['.warc.gz', 9]]);
  });

  it('keeps apart two writers that ask for one name in one folder', async () => {
    const { job } = await killedCrawl({
      beans: '<bean id="second" class="org.archive.modules.writer.WARCWriterChainProcessor"/>',
      after: { warcWriter: 'second' },
      settings: { 'warcWriter.template': 'a', 'second.template': 'a' },
    });
    await job.crawl();
    expect(responsesByFile(job.path('latest/warcs'))).to.eql(Array(2).fill(['.warc.gz', 9]));
  });

  it('writes on in a file whose template has a folder', async () => {
    const { job } = await killedCrawl({ settings: { 'warcWriter.template': 'sub/a' } });
    await job.crawl();
    expect(responsesByFile(job.path('latest/warcs/sub'))).to.eql([['.warc.gz', 9]]);
  });

  for (const [key, value, raised, settings] of [
    ['frontier.queueTotalBudget', 6, 600],
    ['quota.serverMaxFetchSuccesses', 4, 400],
    ['quota.enabled', 'on', 'off', { 'quota.serverMaxFetchSuccesses': 4 }],
  ]) {
    it(`takes up a queue that a sheet's ${key} had stopped`, async () => {
      const site = await startTreeSite(9);
      const job = await makeJob({
        seeds: [site.url()],
        beans: `<bean id="quota" class="org.archive.crawler.prefetch.QuotaEnforcer"/>${sheet('s', 'http:.*', { [key]: value })}`,
        after: { preselector: 'quota' },
        settings: { 'crawlController.runWhileEmpty': true, ...settings },
      });
      await job.killAfter(4);
      edit(job, `"${value}"`, `"${raised}"`);
      await job.crawl(['--set', 'crawlController.runWhileEmpty=false']);
      expect(job.read('job.log')).to.match(/was edited.*: 1\n/);
      await expectWholeCrawl(job, treeUrls(site, 9));
    });
  }

  it("takes up a queue whose site is added to the file behind a larger budget's sheet", async () => {
    const site = await startTreeSite(9);
    const rule = `<bean class="org.archive.modules.deciderules.surt.SurtPrefixedDecideRule">
      <property name="seedsAsSurtPrefixes" value="false"/><property name="surtsSourceFile" value="large.txt"/></bean>`;
    const job = await makeJob({
      seeds: [site.url()],
      files: { 'large.txt': 'http://other.test/' },
      beans: sheet('s', 'none', { 'frontier.queueTotalBudget': 600 }).replace(
        /<bean[^>]*MatchesRegex.*?<\/bean>/s,
        rule,
      ),
      settings: { 'crawlController.runWhileEmpty': true, 'frontier.queueTotalBudget': 6 },
    });
    await job.killAfter(4);
    job.write('large.txt', '+http://(test,site');
    await job.crawl(['--set', 'crawlController.runWhileEmpty=false']);
    expect(job.read('job.log')).to.match(/was edited.*: 1\n/);
    await expectWholeCrawl(job, treeUrls(site, 9));
  });

  it('tells of a long sleep that an edited delay does not end, and of the script that does', async () => {
    const site = await startTreeSite(2);
    const job = await makeJob({
      seeds: [site.url()],
      settings: {
        'disposition.minDelayMs': 3_600_000,
        'disposition.maxDelayMs': 3_600_000,
        'actionDirectory.initialDelaySeconds': 0,
        'actionDirectory.delaySeconds': 1,
      },
    });
    await job.killAfter(0);
    const run = job.start(['--set', 'disposition.minDelayMs=0']);
    await run.printed('A delay was edited, but queues sleep on');
    expect(site.paths()).to.eql([]);
    job.write('action/wake.groovy', 'frontier.forceWakeQueues()\n');
    await run.ended;
    await expectWholeCrawl(job, treeUrls(site, 2));
  });

  for (const flags of [[], ['--checkpoint', 'latest']]) {
    it(`keeps a domain's cookie through the file that it has saved, when run ${flags[0] ?? 'on'}`, async () => {
      let isHeld = true;
      const site = await startSite(({ host, path }) => {
        if (host !== 'site.test') return 'the end';
        if (path === '/') return { body: links('/held'), headers: { 'Set-Cookie': 'z=1; Domain=site.test' } };
        if (path === '/held') return isHeld ? () => {} : links(site.url('/', 'sub.site.test'));
      });
      const job = await makeJob({
        seeds: [site.url(), '+http://(test,site,'],
        files: { 'c.txt': '' },
        settings: {
          'cookieStore.cookiesLoadFile': 'c.txt',
          'cookieStore.cookiesSaveFile': 'c.txt',
          'checkpointService.checkpointOnShutdown': true,
        },
      });
      const run = job.start();
      await until(() => site.paths().includes('/held'));
      await run.kill('SIGINT');
      isHeld = false;
      await job.crawl(flags);
      expect(site.requests.findLast(({ host }) => host === 'sub.site.test').headers.cookie).to.equal('z=1');
    });
  }

  it('loads a cookie file again if it was edited', async () => {
    const cookie = (value) => `site.test\tFALSE\t/\tFALSE\t4000000000\tsession\t${value}\n`;
    const { job, site } = await killedCrawl({
      files: { 'cookies.txt': cookie('old') },
      settings: { 'cookieStore.cookiesLoadFile': 'cookies.txt' },
    });
    job.write('cookies.txt', cookie('new'));
    await job.crawl();
    expect([0, -1].map((at) => site.requests.at(at).headers.cookie)).to.eql(['session=old', 'session=new']);
  });

  it('closes a diversion log under its proper name, though its folder has changed', async () => {
    const job = await makeJob({
      seeds: Array.from({ length: 8 }, (_, host) => `http://host${host}.invalid/`),
      beans: '<bean id="mapper" class="org.archive.crawler.processor.HashCrawlMapper"/>',
      edit: (config) => config.replace('<ref bean="preselector"/>', '<ref bean="mapper"/>$&'),
      settings: { 'mapper.localName': 'none', 'mapper.crawlerCount': 1, 'crawlController.runWhileEmpty': true },
    });
    await job.killAfter(7);
    await job.crawl(['--set', 'mapper.diversionDir=other', '--set', 'crawlController.runWhileEmpty=false']);
    expect(job.list('diversions').join()).to.match(/^\d+-none-to-0\.divert$/);
  });

  it('warns of an index that begins midway, and takes nothing else for an edit', async () => {
    const { job } = await killedCrawl();
    expect((await job.crawl(['--set', 'improvements.cdxjIndex=true'])).output).to.contain('its index will lack');
    expect(job.read('job.log')).not.to.contain('was edited');
  });

  it('reports a crawled seed as crawled when others are put above it', async () => {
    const { job, site } = await killedCrawl();
    job.write('seeds.txt', `${site.url('/new')}\n${job.read('seeds.txt')}`);
    await job.crawl();
    expect(job.read('latest/reports/seeds-report.txt').match(/^200 CRAWLED/gm)).to.have.length(2);
  });
});

describe('a job whose state is not in the usual place', () => {
  it('keeps close-warcs away from its file, and still lets a copy go on with its own', async () => {
    const { job, run } = await startHeldCrawl({ settings: { 'bdb.dir': 'elsewhere' } });
    const { stderr } = await inheritrix(['cluster', 'close-warcs', job.folder]);
    expect(stderr).to.contain(`delete ${job.path('elsewhere/inheritrix/launch')} first`);
    await run.kill();
    const copy = new TestJob(`${job.folder}-copy`, job.dns);
    cpSync(job.folder, copy.folder, { recursive: true, verbatimSymlinks: true });
    expect((await copy.crawl()).output).not.to.contain('WARNING');
    expect(copy.list('latest/warcs').join()).to.match(/^WEB[^,]*\.warc\.gz$/);
  });
});

describe('a job whose WARCs lie outside its folder', () => {
  async function copiedCrawl() {
    const output = temporaryFolder();
    const held = await killedCrawl({ settings: { 'warcWriter.directory': output } });
    const copy = new TestJob(`${held.job.folder}-copy`, held.job.dns);
    cpSync(held.job.folder, copy.folder, { recursive: true, verbatimSymlinks: true });
    return { ...held, copy, warcs: join(output, 'warcs') };
  }
  function replace(job, backup) {
    rmSync(job.folder, { recursive: true });
    renameSync(backup.folder, job.folder);
  }

  it('writes on in the same file once it has been moved, and leaves nothing beside it', async () => {
    const { job, copy, warcs } = await copiedCrawl();
    rmSync(job.folder, { recursive: true });
    expect((await copy.crawl()).output).not.to.contain('WARNING');
    expect(readdirSync(warcs).map((name) => responsesIn(join(warcs, name)))).to.eql([9]);
  });

  it('keeps its file when it is moved and another job takes its place', async () => {
    const { job, warcs, site } = await copiedCrawl();
    const { folder } = job;
    renameSync(folder, (job.folder += '-moved'));
    await (await makeJob({ folder, seeds: [site.url('/1')] })).crawl();
    expect((await job.crawl()).output).not.to.contain('WARNING');
    expect(readdirSync(warcs)).to.have.length(1);
  });

  it('has its file closed by close-warcs only once the state is gone', async () => {
    const { job, warcs } = await copiedCrawl();
    const close = () => inheritrix(['cluster', 'close-warcs', warcs]);
    expect((await close()).stderr).to.contain('still has its state');
    rmSync(job.folder, { recursive: true });
    await close();
    expect(readdirSync(warcs).join()).to.match(/^WEB[^,]*\.warc\.gz$/);
  });

  it('keeps the captures that are newer than a restored backup', async () => {
    const { job, copy, warcs, runUpTo } = await copiedCrawl();
    await (await runUpTo('/5')).kill();
    replace(job, copy);
    expect((await job.crawl()).output).to.contain('holds captures that are newer than this state');
    expect(responsesByFile(warcs).flat()).to.eql(['.warc.gz.open', 8, '.warc.gz', 3]);
  });

  it('goes on from a backup whose open WARC has been closed since', async () => {
    const { job, copy, warcs } = await copiedCrawl();
    await job.crawl();
    replace(job, copy);
    expect((await job.crawl()).output).to.contain('has been closed since');
    expect(responsesByFile(warcs).flat()).to.eql(['.warc.gz', 9, '.warc.gz', 3]);
  });

  for (const [flags, count] of [
    [[], 3],
    [['--fresh'], 9],
  ]) {
    it(`keeps its open WARC when a copy is run ${flags[0] ?? 'on'}`, async () => {
      const { job, copy, warcs } = await copiedCrawl();
      expect((await copy.crawl(flags)).output).to.contain(`belongs to the job whose state is in ${job.folder}/`);
      expect((await job.crawl()).output).not.to.contain('WARNING');
      expect(responsesByFile(warcs).flat()).to.eql(['.warc.gz', 9, '.warc.gz', count]);
      for (const name of readdirSync(warcs)) expect((await readWarc(join(warcs, name)))[0].type).to.equal('warcinfo');
    });
  }
});
