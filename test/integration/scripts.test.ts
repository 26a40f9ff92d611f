import { readFileSync, renameSync, watch } from 'node:fs';
import { expect } from 'chai';
import { afterTest, links, makeJob, sheet, startSite, until, type TestJob } from './support/index.js';

const settings = {
  'actionDirectory.initialDelaySeconds': 0,
  'actionDirectory.delaySeconds': 1,
  'crawlController.runWhileEmpty': true,
  'crawlController.workerThreads': 2,
};

let serial = 0;

/** Drops files into the action folder, and gives for each what it printed, or its exception. */
async function act(job: TestJob, ...files: [extension: string, content: string][]): Promise<string[]> {
  const names = files.map(([extension, content]) => {
    const name = `${String(serial++).padStart(3, '0')}.${extension}`;
    // A file that ends within a line is given ten seconds to grow.
    job.write(`action/.${name}`, `${content}\n`);
    renameSync(job.path(`action/.${name}`), job.path(`action/${name}`));
    return name;
  });
  const doneAs = (name: string) => job.list('latest/actions-done').find((each) => each.endsWith(`.${name}`));
  await until(() => names.every(doneAs));
  return names
    .map((name) => `latest/actions-done/${doneAs(name)}`)
    .map((done) => (job.read(`${done}.out`) + job.read(`${done}.exception`)).trim());
}

const logged = (job: TestJob, url: string) => until(() => job.crawlLog().find((line) => line.url === url));

describe('scripts in the action directory', function () {
  this.timeout(120_000);

  it('read the job as the clients of Heritrix do, and report their faults', async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({ seeds: [site.url()], settings: { ...settings, 'crawlController.pauseAtStart': true } });
    const run = job.start();
    await logged(job, site.url());
    const [pauses, report, launch, folders, script, cursor, fixed, invalid] = await act(
      job,
      ['groovy', 'rawOut.println crawlController.pauseAtStart'],
      ['bsh', 'job.crawlController.frontier.allQueuesReportTo(rawOut);'],
      ['groovy', 'rawOut.println appCtx.getCurrentLaunchId()'],
      [
        'groovy',
        'def walk\nwalk = { it.eachDir(walk); it.eachFile { f -> rawOut.println f.name } }\nwalk(new File("${job.jobDir}"))',
      ],
      ['js', 'rawOut.println(`${metadata.jobName} ${appCtx.getBean("frontier").getMaxRetries()}`)'],
      ['groovy', '\ncursor = frontier.pendingUris.pendingUrisDB.openCursor(null, null)'],
      ['groovy', 'warcWriter.directory = "elsewhere"'],
      ['groovy', 'fetchHttp.timeoutSeconds = "soon"'],
    );
    await run.kill('SIGINT');
    expect([pauses, launch, script]).to.eql(['true', job.launches()[0], 'test 5']);
    expect(report).to.match(/^queue precedence currentSize .*\n(.*\n)*test,site,/);
    expect(folders.split('\n')).to.include.members(['crawl.log', 'crawler-beans.cxml']);
    expect(cursor).to.include('line 2').and.include('frontier.queuedURIs(');
    expect(fixed).to.include('warcWriter.directory cannot change while the crawl runs');
    expect(invalid).to.include('line 1').and.include('soon');
    expect(job.read('job.log').match(/WARNING The script /g)).to.have.length(3);
    expect(job.read('job.log')).not.to.include('Changed:');
  });

  it("print a rule's prefixes", async () => {
    const job = await makeJob({ seeds: ['http://a.test/'], settings });
    job.start();
    const printed = await act(
      job,
      ['bsh', 'setAccessibility(true); rawOut.print(appCtx.getBean("scope").rules.get(1).surtPrefixes);'],
      [
        'groovy',
        "p = acceptSurts.surtPrefixes; rawOut.print([p.empty, p.contains('http://(test,a,)/'), p.contains('http://(test,a,)/b')])",
      ],
    );
    expect(printed).to.eql(['[http://(test,a,)/]', '[false, true, false]']);
  });

  it('may end in .java, and lose nothing that they write to htmlOut', async () => {
    const job = await makeJob({ settings });
    job.start();
    await until(() => job.list('latest').includes('actions-done'));
    const printed = await act(job, ['java', 'rawOut.print(7 / 2);'], ['groovy', "htmlOut.print '<p>'"]);
    expect(printed).to.eql(['3', '<p>']);
  });

  it('count as done only once their output is written', async () => {
    const job = await makeJob({ settings });
    job.start();
    await until(() => job.list('latest').includes('actions-done'));
    const touched: string[] = [];
    const watcher = watch(job.path('latest/actions-done'), (_, name) => touched.push(name.split('.').at(-1)));
    afterTest(() => watcher.close());
    const [printed] = await act(job, ['js', 'rawOut.println("begun"); throw new Error("broken")']);
    await until(() => ['out', 'exception', 'js'].every((extension) => touched.includes(extension)));
    expect(touched.at(-1)).to.equal('js');
    expect(printed).to.match(/^begun\n.*broken/);
  });

  it('run in their new version too if they are replaced while they run', async () => {
    const job = await makeJob({ settings });
    job.write('action/a.groovy', `while (!new File('${job.path('go')}').exists()) sleep(20)\nrawOut.print('first')\n`);
    job.start();
    await until(() => job.read('job.log').includes('Acting on'));
    job.write('action/.a', "rawOut.print('second')\n");
    renameSync(job.path('action/.a'), job.path('action/a.groovy'));
    job.write('go', '');
    await until(() => job.list('action').join() === 'done');
    const kept = job.list('latest/actions-done').map((name) => job.read(`latest/actions-done/${name}`));
    expect(kept).to.eql(['first', "rawOut.print('second')\n", 'second']);
  });

  it('run in their new version before later files, though the crawl would end before the next look', async () => {
    const isActing = () => job.read('job.log').includes('Acting on');
    const site = await startSite(() => until(isActing).then(() => 'page'));
    const job = await makeJob({ seeds: [site.url()], settings: { 'actionDirectory.initialDelaySeconds': 0 } });
    job.write(
      'action/a.groovy',
      `while (!new File('${job.path('go')}').exists()) sleep(20)\nthrow new RuntimeException('old')\n`,
    );
    job.write('action/b.groovy', "rawOut.print('later')\n");
    const run = job.start();
    await until(isActing);
    job.write('action/a.groovy', "rawOut.print('new')\n");
    job.write('go', '');
    const { stderr } = await run.ended;
    const outputs = job.list('latest/actions-done').filter((name) => name.endsWith('.out'));
    expect(outputs.map((name) => job.read(`latest/actions-done/${name}`))).to.eql(['new', 'later']);
    expect(stderr).to.include(`The script ${job.path('action/a.groovy')} failed`);
  });

  it('change scope, settings and sheets on every worker, and the changes outlast a kill', async () => {
    const hosts = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'].map((name) => `${name}.test`);
    const site = await startSite(({ path }) =>
      /^\/start\d$/.test(path)
        ? links(
            `${path}/page`,
            `${path}/trap`,
            ...['added', 'blocked'].map((name) => site.url(`${path}/far`, `${name}.test`)),
          )
        : 'page',
    );
    const job = await makeJob({ seeds: [...hosts, 'blocked.test'].map((host) => site.url('/', host)), settings });
    let run = job.start();
    await logged(job, site.url('/', 'a.test'));
    const printed = await act(job, [
      'groovy',
      `import org.archive.modules.deciderules.*
      import org.archive.modules.deciderules.surt.SurtPrefixedDecideRule
      def rules = appCtx.getBean("scope").rules
      rules.find { it.class == MatchesListRegexDecideRule }.regexList.add(java.util.regex.Pattern.compile('.*/trap'))
      def surts = { wanted -> rules.find { it instanceof SurtPrefixedDecideRule && it.decision == wanted }.surtPrefixes }
      surts(DecideResult.ACCEPT).considerAsAddDirective('http://(test,added,')
      surts(DecideResult.REJECT).considerAsAddDirective('http://(test,blocked,')
      rules.add(rules.remove(rules.findIndexOf { it.class == MatchesListRegexDecideRule }))
      fetchHttp.sendReferer = false
      mgr = appCtx.getBean("sheetOverlaysManager")
      mgr.putSheetOverlay('signed', 'metadata.operatorFrom', 'desk@example.org')
      mgr.addSurtAssociation('http://(test,b,', 'signed')
      mgr.sheetsByName.each { name, sheet -> if (name == 'signed') rawOut.println "$name $sheet.map" }`,
    ]);
    expect(printed).to.eql(['signed [metadata.operatorFrom:desk@example.org]']);

    for (const start of ['/start1', '/start2']) {
      await act(job, ['schedule', hosts.map((host) => `F+ ${site.url(start, host)}\n`).join('')]);
      for (const host of hosts) await logged(job, site.url(`${start}/page`, host));
      await logged(job, site.url(`${start}/far`, 'added.test'));
      await until(() => / EMPTY \d+\n$/.test(job.read('job.log')));
      await job.committed();
      await run.kill();
      if (start === '/start1') run = job.start();
    }
    const later = site.requests.filter(({ path }) => path.startsWith('/start'));
    expect(later.filter(({ path, host }) => path.endsWith('trap') || host === 'blocked.test')).to.eql([]);
    expect(later.filter(({ headers }) => headers.referer)).to.eql([]);
    expect(later.filter(({ headers }) => headers.from).map(({ host, path }) => host + path)).to.eql(
      ['/start1', '/start1/page', '/start2', '/start2/page'].map((path) => `b.test${path}`),
    );
    expect(job.launches()).to.have.length(1);
    expect(job.read('job.log').match(/INFO Changed: /g)).to.have.length(8);
  });

  it('add seeds and directives', async () => {
    const site = await startSite(({ path }) => (path === '/' ? links('/a', '/no/b') : 'page'));
    const job = await makeJob({ seeds: [site.url('/a')], settings });
    const run = job.start();
    const [, refused] = await act(
      job,
      [
        'groovy',
        `seeds.nonseedLine('-${site.url('/no/', 'new.test')}'); seeds.seedLine('${site.url('/', 'new.test')}')`,
      ],
      ['groovy', "seeds.seedLine('#')"],
    );
    await logged(job, site.url('/a', 'new.test'));
    await act(job, ['groovy', 'while (!frontier.isEmpty()) sleep(50)']);
    await run.kill('SIGINT');
    expect(site.paths('new.test')).to.eql(['/', '/a']);
    expect(refused).to.include('"#" is no seed');
  });

  it('list, purge, wake and revive queues', async () => {
    const site = await startSite(({ path }) => (path === '/' ? links('/1', '/2', '/3.pdf') : 'page'));
    const hosts = ['slow.test', 'purged.test', 'poor.test'];
    const job = await makeJob({
      seeds: hosts.map((host) => site.url('/', host)),
      settings,
      beans: [
        sheet('slow', 'http://(slow|purged).test:\\d+/', {
          'disposition.minDelayMs': 3_600_000,
          'disposition.maxDelayMs': 3_600_000,
        }),
        sheet('poor', '.*poor.test.*', { 'frontier.queueTotalBudget': 1 }),
      ].join(''),
    });
    let run = job.start();
    for (const host of hosts.slice(0, 2)) await logged(job, site.url('/', host));
    const [listed, counts] = await act(
      job,
      ['groovy', 'frontier.queuedURIs(".*slow.*", ".*/\\\\d", 10).each { rawOut.println it }'],
      [
        'groovy',
        'rawOut.println([frontier.getSnoozedCount(), frontier.deleteURIs(".*purged.*", ".*/\\\\d.*"), frontier.deleteURIs(".*slow.*", ".*pdf")])',
      ],
    );
    expect(listed.split('\n')).to.eql(['/1', '/2'].map((path) => site.url(path, 'slow.test')));
    expect(counts).to.equal('[2, 3, 1]');
    expect(site.paths('poor.test').length).to.be.below(4);
    await run.kill();

    run = job.start();
    await act(job, [
      'groovy',
      `sheetOverlaysManager.putSheetOverlay('poor', 'frontier.queueTotalBudget', -1L)
      frontier.reconsiderRetiredQueues()
      frontier.forceWakeQueues()
      while (!frontier.isEmpty()) sleep(50)
      crawlController.requestCrawlStop()`,
    ]);
    await run.ended;
    expect(hosts.map((host) => site.paths(host))).to.eql([['/', '/1', '/2'], ['/'], ['/', '/1', '/2', '/3.pdf']]);
    expect(job.read('job.log'))
      .to.include('URIs deleted by [".*slow.*",".*pdf"]: 1')
      .and.include('Retired queues reconsidered: 1')
      .and.include('Queues woken: 2');
  });

  it('use the enums of the controller and the limits, and end the crawl with a status', async () => {
    const site = await startSite(() => 'page');
    const beans = '<bean id="limit" class="org.archive.crawler.prefetch.RuntimeLimitEnforcer"/>';
    const job = await makeJob({ seeds: [site.url()], settings, beans });
    const run = job.start();
    await until(() => job.read('job.log').includes('EMPTY'));
    const replies = await act(
      job,
      [
        'groovy',
        `import org.archive.crawler.framework.CrawlController.State
        def c = crawlController
        rawOut.println([c.state in [State.RUNNING, State.EMPTY], c.state == State.PAUSED, c.active, c.pausing, c.finished, c.crawlExitStatus])
        rawOut.println(statisticsTracker.crawlElapsedTime > 0)`,
      ],
      [
        'groovy',
        `limit.expirationOperation = org.archive.crawler.prefetch.RuntimeLimitEnforcer.Operation.BLOCK_URIS
        rawOut.println limit.expirationOperation`,
      ],
      [
        'js',
        `const { TERMINATE } = Java.type('org.archive.crawler.prefetch.RuntimeLimitEnforcer$Operation');
        limit.setExpirationOperation(TERMINATE);
        rawOut.println(limit.getExpirationOperation())`,
      ],
      ['groovy', 'crawlController.requestCrawlStop("SOON")'],
    );
    expect(replies.slice(0, 3)).to.eql([
      '[true, false, true, false, false, FINISHED_ABNORMAL]\ntrue',
      'BLOCK_URIS',
      'TERMINATE',
    ]);
    expect(replies[3]).to.include('SOON is no CrawlStatus');
    await act(job, ['groovy', 'crawlController.requestCrawlStop(CrawlStatus.FINISHED_DATA_LIMIT)']);
    await run.ended;
    expect(job.read('latest/logs/progress-statistics.log')).to.include('Maximum amount of data limit hit');
  });

  it('cannot keep the crawl from ending', async () => {
    const job = await makeJob({ settings, files: { 'action/spin.groovy': 'while (true) sleep(10)\n' } });
    const run = job.start();
    await until(() => job.read('job.log').includes('Acting on'));
    await run.kill('SIGINT');
    const [exception] = job.list('latest/actions-done').filter((name) => name.endsWith('.exception'));
    expect(job.read(`latest/actions-done/${exception}`)).to.include('the script was stopped: the crawl ended');
  });
});

describe('a scripted processor in a job', function () {
  this.timeout(120_000);

  const jobWith = (script: string, seeds: string[] = [], settings = {}) =>
    makeJob({
      seeds,
      settings,
      files: { 'note.groovy': script },
      after: { extractorHtml: 'note' },
      beans: `
        <bean id="note" class="org.archive.modules.ScriptedProcessor">
          <property name="engineName" value="groovy"/>
          <property name="scriptSource">
            <bean class="org.archive.spring.ConfigFile"><property name="path" value="note.groovy"/></bean>
          </property>
        </bean>`,
    });

  it("reads and changes the job's beans from a worker", async () => {
    const site = await startSite({ '/': links('/next'), '/next': 'page' });
    const script = `def process(curi) {
      if (curi.fetchStatus != 200) return
      curi.annotations << "\${self.beanName}:\${appCtx.getBean('metadata').jobName}:\${context.currentLaunchId}"
      if (curi.seed) appCtx.getBean('fetchHttp').sendReferer = false
    }`;
    const job = await jobWith(script, [site.url()]);
    await job.crawl();
    expect((await logged(job, site.url('/next'))).annotations).to.eql([`note:test:${job.launches()[0]}`]);
    expect(site.requests.find(({ path }) => path === '/next')!.headers).not.to.have.property('referer');
  });

  it('shares appCtx.data with the other workers and with action scripts', async () => {
    const site = await startSite(() => 'page');
    const script = `def process(curi) {
      if (curi.fetchStatus == 200 && curi.seed && appCtx.data.putIfAbsent('first', "$curi") == null) curi.annotations << 'first'
    }`;
    const seeds = ['a', 'b', 'c', 'd'].map((name) => site.url('/', `${name}.test`));
    const job = await jobWith(script, seeds, settings);
    job.start();
    const lines = await Promise.all(seeds.map((seed) => logged(job, seed)));
    const firsts = lines.filter(({ annotations }) => annotations.includes('first')).map(({ url }) => url);
    expect(await act(job, ['groovy', 'rawOut.print(appCtx.data.first)'])).to.eql(firsts);
  });

  it('stops the job before the launch if its file is outside the subset', async () => {
    const job = await jobWith('def process(curi) {\n  synchronized (curi) {}\n}');
    const { code, stderr } = await job.run();
    expect(stderr).to.match(/note\.groovy: line 2: "synchronized" is not supported/);
    expect([code === 0, job.launches()]).to.eql([false, []]);
  });
});

describe("the scripts' guide", () => {
  const guide = readFileSync(new URL('../../docs/scripts.md', import.meta.url), 'utf8');
  const listing = (language) => guide.split(`\`\`\`${language}\n`)[1].split('```')[0];

  it('has examples that do what it says', async () => {
    const site = await startSite({ '/': links('/calendar/1', '/calendar/2') + ' '.repeat(1e6) });
    const job = await makeJob({
      seeds: [site.url()],
      settings,
      beans: listing('xml') + sheet('slow', 'http://site.test:\\d+/', { 'disposition.minDelayMs': 30_000 }),
      after: { fetchHttp: 'markLarge' },
    });
    const run = job.start();
    expect((await logged(job, site.url())).annotations).to.include('large');
    expect(await act(job, ['groovy', listing('groovy')])).to.eql(['2']);
    await run.kill('SIGINT');
    expect(job.read('job.log')).to.match(/Changed: .*regexList.*calendar/);
  });
});
