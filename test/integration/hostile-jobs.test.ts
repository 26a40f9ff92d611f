import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { afterTest, links, makeJob, startDns, startSite, until } from './support/index.js';

const TRAP = `/${'a'.repeat(60)}!`;
const EXPONENTIAL = 'http://.*/(a+)+b';
/** V8's linear engine has no look-ahead. */
const LOOKING_AHEAD = 'http://.*/(?!x)(a+)+b';
/** Java cannot finish a counted loop either. */
const HOPELESS = 'http://.*/(a+){1,99}b';
const IMPATIENT = { 'crawlController.maxComputeSeconds': 2 };

const rule = (pattern, decision = 'ACCEPT') =>
  `<bean class="org.archive.modules.deciderules.MatchesRegexDecideRule">
    <property name="regex" value="${pattern}"/><property name="decision" value="${decision}"/></bean>`;
/** A rule that could only repeat the decision so far would not be asked. */
const inScope = (pattern) => (config) =>
  config.replace('<ref bean="acceptSurts"/>', (earlier) => earlier + rule(pattern, 'REJECT'));
const trapSite = () => startSite({ '/': links('/page', '/last'), '/page': links(TRAP), [TRAP]: '', '/last': '' });
const statusOf = (job, url) => job.crawlLog().find((line) => line.url === url)?.status;

describe('a runaway pattern', function () {
  this.timeout(60_000);

  for (const pattern of [EXPONENTIAL, LOOKING_AHEAD]) {
    it(`is finished where Java finishes it: ${pattern}`, async () => {
      const site = await trapSite();
      const job = await makeJob({ seeds: [site.url()], edit: inScope(pattern) });
      await job.crawl();
      expect(statusOf(job, site.url(TRAP))).to.equal(200);
      expect(job.read('latest/logs/alerts.log')).to.equal('');
    });
  }

  it('otherwise costs its page, and an alert names it', async () => {
    const site = await trapSite();
    const job = await makeJob({ seeds: [site.url()], edit: inScope(HOPELESS), settings: IMPATIENT });
    await job.crawl();
    expect(['/page', '/last'].map((path) => statusOf(job, site.url(path)))).to.eql([-7000, 200]);
    expect(job.read('latest/logs/alerts.log')).to.include(
      `matching the pattern ${HOPELESS}. Given up: ${site.url('/page')}`,
    );
  });

  it('costs no more than its page while DNS replies wait', async () => {
    const late = Array.from({ length: 20 }, (_, number) => `late${number}.test`);
    const site = await trapSite();
    const dns = await startDns(async (name) => {
      if (late.includes(name)) await until(() => site.paths().includes('/page')).then(() => sleep(500));
      return '127.0.0.1';
    });
    const job = await makeJob({
      seeds: [site.url(), ...late.map((host) => site.url('/last', host))],
      edit: inScope(HOPELESS),
      settings: { ...IMPATIENT, 'crawlController.workerThreads': 1 },
      dns,
    });
    await job.crawl();
    expect(statusOf(job, site.url('/page'))).to.equal(-7000);
    expect(late.map((host) => statusOf(job, site.url('/last', host)))).to.eql(late.map(() => 200));
  });

  it('leaves the whole scope to the worker that takes over', async () => {
    const hosts = ['listed.test', 'long.test', 'short.test', 'other.test'];
    const site = await startSite(({ path }) => {
      if (path === '/page') return links(TRAP);
      return path === '/last' ? links(...hosts.map((host) => site.url('/', host))) : '';
    });
    const directive = (host) => `+${site.url('/', host)}\n`;
    const filler = Array.from({ length: 5000 }, (_, index) => directive(`h${index}.test`)).join('');
    const job = await makeJob({
      seeds: [directive('listed.test')],
      edit: inScope(HOPELESS),
      settings: {
        ...IMPATIENT,
        'crawlController.workerThreads': 1,
        'crawlController.runWhileEmpty': true,
        'actionDirectory.initialDelaySeconds': 0,
        'actionDirectory.delaySeconds': 1,
      },
      files: {
        'action/1.seeds': filler + directive('long.test'),
        'action/2.seeds': `${directive('short.test')}${site.url('/page')}\n${site.url('/last')}\n`,
      },
    });
    const run = job.start();
    await until(() => site.paths('short.test').length > 0 && / EMPTY \d+\n$/.test(job.read('job.log')));
    await run.kill('SIGINT');
    expect(statusOf(job, site.url('/page'))).to.equal(-7000);
    expect(hosts.map((host) => site.paths(host))).to.eql([['/'], ['/'], ['/'], []]);
  });

  it('in a sheet association costs its seed', async () => {
    const site = await trapSite();
    const beans = `<bean class="org.archive.crawler.spring.DecideRuledSheetAssociation">
      <property name="rules">${rule(HOPELESS)}</property>
      <property name="targetSheetNames"><list><value>veryPolite</value></list></property></bean>`;
    const job = await makeJob({ seeds: [site.url(TRAP), site.url('/last')], beans, settings: IMPATIENT });
    await job.crawl();
    expect([TRAP, '/last'].map((path) => statusOf(job, site.url(path)))).to.eql([-7000, 200]);
    expect(job.read('latest/logs/alerts.log')).to.include(`The pattern ${HOPELESS} took more than 2 s`);
  });

  it('in the canonical form of a seed stops the launch, and is named', async () => {
    const beans = `<bean class="org.archive.modules.canonicalize.RulesCanonicalizationPolicy"><property name="rules"><list>
      <bean class="org.archive.modules.canonicalize.RegexRule"><property name="regex" value="${HOPELESS}"/>
      <property name="format" value="$1"/></bean></list></property></bean>`;
    const edit = (config) =>
      config.replace(
        'prefetch.FrontierPreparer"/>',
        () => `prefetch.FrontierPreparer"><property name="canonicalizationPolicy">${beans}</property></bean>`,
      );
    const job = await makeJob({ seeds: [`http://site.test${TRAP}`], edit, settings: IMPATIENT });
    const { code, stderr } = await job.run();
    expect(stderr).to.include(`The pattern ${HOPELESS} took more than 2 s on http://site.test${TRAP}`);
    expect(code).to.equal(1);
  });
});

describe('a job', function () {
  this.timeout(60_000);

  it('goes on while DNS is silent', async () => {
    const socket = createSocket('udp4');
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    afterTest(() => socket.close());
    const site = await startSite({ '/': '' });
    const dns = { flag: `-Ddns.server=127.0.0.1:${socket.address().port}`, asked: [] };
    const numeric = site.url('/', '127.0.0.1');
    const job = await makeJob({ seeds: [site.url(), numeric], dns, settings: { 'frontier.maxRetries': 3 } });
    const run = job.start();
    await until(() => statusOf(job, numeric) === 200);
    expect(statusOf(job, 'dns:site.test')).to.equal(undefined);
    await until(() => statusOf(job, 'dns:site.test') === -1, 55_000);
    await run.kill();
  });

  it('is refused, unexpanded, if its config uses entities', async () => {
    const entities = Array.from({ length: 12 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('');
    const edit = (config) =>
      config
        .replace('<beans ', () => `<!DOCTYPE beans [<!ENTITY e0 "x">${entities}]><beans `)
        .replace('"seeds.txt"', '"&e12;"');
    const { code, stderr } = await (await makeJob({ edit })).run();
    expect(stderr).to.match(/crawler-beans\.cxml:\d+: .*entit/i);
    expect(code).to.equal(2);
  });
});
