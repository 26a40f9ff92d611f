import { chmodSync, cpSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect } from 'chai';
import {
  afterTest,
  expectWholeCrawl,
  inheritrix,
  makeJob,
  startTreeSite,
  temporaryFolder,
  treeUrls,
  until,
} from './support/index.js';
import { JOB, startEngine } from './web/start-engine.js';

/** Without these capabilities, modes hold for root too. */
const UNPRIVILEGED = {
  wrapper: process.geteuid!() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [],
};
const SPRING = 'org.springframework.beans.factory.config';

/** Returns the way to undo it, which the end of the test takes too. */
function restrict(path, mode = 0) {
  const old = statSync(path).mode;
  let isRestricted = true;
  const undo = () => {
    if (isRestricted) chmodSync(path, old);
    isRestricted = false;
  };
  chmodSync(path, mode);
  afterTest(undo);
  return undo;
}

const check = (job) => inheritrix(['check', job.folder], UNPRIVILEGED);

describe('a place that the process may not use', () => {
  it('stops a continued launch with its owner and mode, and costs nothing', async () => {
    const site = await startTreeSite(150, 20);
    const job = await makeJob({ seeds: [site.url()] });
    await job.killAfter(10);

    const [launch] = job.launches();
    const places = ['state/inheritrix/launch', `${launch}/logs/crawl.log`].map((name) => job.path(name));
    for (const path of [...places, job.path(launch, 'warcs', job.list('latest/warcs')[0])]) {
      const undo = restrict(path, 0o555);
      const { code, stderr } = await job.run([], UNPRIVILEGED);
      undo();
      expect(code, stderr).to.equal(1);
      expect(stderr).to.contain(`${path} belongs to user ${process.geteuid!()}, with mode 555.`);
    }
    await job.crawl([], UNPRIVILEGED);
    expect(job.launches()).to.eql([launch]);
    await expectWholeCrawl(job, treeUrls(site, 150));
  });

  it('is not taken for an empty folder by an import with a wildcard', async () => {
    const job = await makeJob({ beans: '<import resource="conf/more/*.xml"/>', files: { 'conf/more/a.xml': '' } });
    restrict(job.path('conf'));
    const { code, output } = await check(job);
    expect(code).to.equal(2);
    expect(output).to.match(/cannot search .*conf.more.?: permission denied/);
  });

  it('does not send a configurer on to a file of that name in the working folder', async () => {
    const beans = `<bean class="${SPRING}.PropertyOverrideConfigurer"><property name="location" value="conf/a.properties"/></bean>`;
    const files = { 'conf/a.properties': '' };
    const [job, other] = [await makeJob({ beans, files }), await makeJob({ files })];
    restrict(job.path('conf'));
    const { code, output } = await inheritrix(['check', job.folder], { ...UNPRIVILEGED, cwd: other.folder });
    expect([code, output.includes('a.properties: permission denied')]).to.eql([2, true]);
  });

  it('does no harm as the working folder', async () => {
    const outside = await makeJob({
      files: { 'a.properties': 'scope.noSuchThing=1', 'b.properties': 'scope.norThis=1' },
    });
    const locations = [outside.path('a.properties'), outside.path('b*.properties'), 'absent/*.properties'];
    const job = await makeJob({
      beans: `<bean class="${SPRING}.PropertyOverrideConfigurer"><property name="ignoreResourceNotFound" value="true"/>
        <property name="locations"><list>${locations.map((each) => `<value>${each}</value>`).join('')}</list></property></bean>`,
    });
    const cwd = temporaryFolder();
    const wrapper = ['sh', '-c', 'chmod 0 . && exec "$@"', 'sh', ...UNPRIVILEGED.wrapper];
    afterTest(() => chmodSync(cwd, 0o700));
    const { output } = await inheritrix(['check', job.folder], { cwd, wrapper });
    expect(output).to.contain('"noSuchThing"').and.contain('"norThis"').and.not.contain('permission denied');
  });

  it('is named when a config may do without it', async () => {
    const beans = `<bean class="${SPRING}.PropertyOverrideConfigurer">
        <property name="location" value="conf/a.properties"/><property name="ignoreResourceNotFound" value="true"/></bean>
      <xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="conf/b.xml"><xi:fallback/></xi:include>`;
    const job = await makeJob({ beans, files: { 'conf/a.properties': '', 'conf/b.xml': '' } });
    restrict(job.path('conf'));
    const { code, output } = await check(job);
    expect(code, output).to.equal(0);
    expect(output).to.contain('a.properties is out of reach and is skipped');
    expect(output).to.contain('b.xml: permission denied, so the fallback is used');
  });

  it("does not hide that Java's history is not read", async () => {
    const beans = '<bean id="loader" class="org.archive.modules.recrawl.PersistLoadProcessor"/>';
    const job = await makeJob({ beans, after: { preconditions: 'loader' }, files: { 'state/00000000.jdb': '' } });
    restrict(job.path('state/00000000.jdb'));
    expect((await check(job)).output).to.contain('holds recrawl history of Java Heritrix');
  });

  it('is not called missing by a command that reads it', async () => {
    const job = await makeJob({ files: { 'old/crawl.log': '' } });
    restrict(job.path('old'));
    const log = job.path('old/crawl.log');
    const { stderr } = await inheritrix(['compare', log, log], UNPRIVILEGED);
    expect(stderr)
      .to.contain(`${job.path('old')} belongs to user`)
      .and.not.contain('does not exist');
  });

  it('is named if DiskSpaceMonitor should watch it', async () => {
    const job = await makeJob({ files: { 'disk/warcs/a': '' }, seeds: [(await startTreeSite(0)).url()] });
    const monitor = `<bean class="org.archive.crawler.monitor.DiskSpaceMonitor"><property name="pauseThresholdMiB" value="0"/>
      <property name="monitorPaths" value="${job.path('disk/warcs')}"/></bean></beans>`;
    job.write('crawler-beans.cxml', job.read('crawler-beans.cxml').replace('</beans>', monitor));
    restrict(job.path('disk'));
    expect((await job.crawl([], UNPRIVILEGED)).stderr).to.contain(`cannot watch ${job.path('disk/warcs')}`);
  });

  it('is named at the start if it is the scratch folder, which a crawl of small pages can do without', async () => {
    const site = await startTreeSite(5);
    const job = await makeJob({ files: { 'scratch/other': '' }, seeds: [site.url()] });
    restrict(job.path('scratch'), 0o555);
    expect((await job.crawl([], UNPRIVILEGED)).stderr).to.contain('The scratch folder cannot be written (EACCES');
    await expectWholeCrawl(job, treeUrls(site, 5));
  });

  it("in one job leaves the engine's list of jobs whole, and is named when it is asked for", async () => {
    const job = await makeJob({
      files: { 'job.log': 'a line\n', 'latest/logs/crawl.log': 'a line\n', 'latest/warcs/a.warc': '' },
    });
    const other = await makeJob({ folder: join(dirname(job.folder), 'other') });
    const { client } = await startEngine(job, [], UNPRIVILEGED);
    for (const path of [job.path('job.log'), job.path('latest/logs'), job.path('latest/warcs'), other.folder])
      restrict(path);

    for (const path of ['/engine', JOB, `${JOB}/status`]) expect((await client.send('GET', path)).status).to.equal(200);
    expect((await client.send('GET', JOB)).text).to.contain('The log cannot be read: EACCES');
    expect((await client.send('GET', `${JOB}/status`)).text).to.contain('Not all WARCs can be listed: EACCES');
    for (const name of ['log', 'jobdir/latest/logs/crawl.log', 'jobdir/job.log']) {
      const { status, text } = await client.send('GET', `${JOB}/${name}`);
      expect([name, status, text.includes('permission denied')]).to.eql([name, 500, true]);
    }
  });
});

describe('read-only inputs', () => {
  it('do not stop a launch whose copy of one was cut off', async () => {
    const site = await startTreeSite(100, 20);
    const job = await makeJob({ seeds: [site.url()] });
    const run = job.start();
    await until(() => job.crawlLog().length > 5);
    await run.kill('SIGINT');
    job.write('seeds.txt', `${site.url()}\n# changed\n`);
    job.write('latest/seeds.txt.part', 'half');
    chmodSync(job.path('latest/seeds.txt.part'), 0o444);
    await job.crawl([], UNPRIVILEGED);
    await expectWholeCrawl(job, treeUrls(site, 100));
  });

  it('of the installation give a new job that can be edited', async () => {
    const home = temporaryFolder();
    for (const name of ['dist', 'profiles', 'package.json']) cpSync(name, join(home, name), { recursive: true });
    symlinkSync(resolve('node_modules'), join(home, 'node_modules'));
    for (const name of readdirSync(join(home, 'profiles/default')))
      chmodSync(join(home, 'profiles/default', name), 0o444);

    const args = ['new', join(home, 'job'), '--seed', 'site.test', '--contact', 'http://operator.test/'];
    const { code, output } = await inheritrix(args, { ...UNPRIVILEGED, program: join(home, 'dist/inheritrix.js') });
    expect(code, output).to.equal(0);
    expect(statSync(join(home, 'job/seeds.txt')).mode & 0o200).to.equal(0o200);
  });
});
