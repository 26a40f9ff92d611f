import { spawnSync } from 'node:child_process';
import { readlinkSync, symlinkSync } from 'node:fs';
import { expect } from 'chai';
import { inheritrix, links, makeJob, startDns, startSite, temporaryFolder, TestJob, until } from './support/index.js';

describe('inheritrix run', () => {
  it('crawls a site into a WARC and a crawl.log', async () => {
    const site = await startSite({ '/': links('/a'), '/a': 'the end' });
    const job = await makeJob({ seeds: [site.url()] });
    const { stdout } = await job.crawl();

    const urls = ['dns:site.test', ...['/robots.txt', '/', '/favicon.ico', '/a'].map((path) => site.url(path))];
    expect(job.crawlLog().map(({ url }) => url)).to.have.members(urls);
    const responses = (await job.records()).filter(({ type }) => type === 'response');
    expect(responses.map(({ url }) => url)).to.have.members(urls);
    expect(String(responses.at(-1).block)).to.match(/^HTTP\/1.1 200 OK\r\n.*\r\n\r\nthe end$/s);
    expect(stdout).to.contain('5 fetched').and.contain(job.path(job.launches()[0], 'warcs'));

    expect(readlinkSync(job.path('latest'))).to.equal(job.launches()[0]);
    expect(job.list('latest').join(' ')).to.equal(
      'actions-done crawler-beans.cxml job.log logs negative-surts.dump reports seeds.txt surts.dump warcs',
    );
    expect(job.list('latest/logs').join(' ')).to.equal(
      'alerts.log crawl.log frontier.recover.gz nonfatal-errors.log progress-statistics.log runtime-errors.log uri-errors.log',
    );
    expect(job.list('latest/reports')).to.have.length(9);
    expect(job.read('job.log')).to.match(/ INFO FINISHED \d{14}\n$/);
  });

  it('takes a config file, --set and -D, and does not wait for pauseAtStart', async () => {
    const site = await startSite({ '/': links('/a') });
    const job = await makeJob({
      seeds: [site.url()],
      settings: { 'crawlController.pauseAtStart': true, 'warcWriter.prefix': 'CONFIG' },
      edit: (config) => config.replace('>http://operator.test/<', ">#{systemProperties['contact']}<"),
    });
    const flags = [job.dns.flag, '-Dcontact=http://other.test/?a=b', '--set', 'warcWriter.prefix=A=B'];
    const { code, output } = await inheritrix(['run', job.path('crawler-beans.cxml'), ...flags]);

    expect(code, output).to.equal(0);
    expect(site.requests[0].headers['user-agent']).to.contain('+http://other.test/?a=b');
    expect(job.list('latest/warcs')[0]).to.match(/^A=B-/);
  });

  it('exits with 2 for bad input, before it writes anything', async () => {
    const job = await makeJob();
    for (const [args, message] of [
      [[job.folder, '--set', 'frontier.maxRetrys=3'], 'maxRetries'],
      [[job.folder, '--set', 'frontier.maxRetries'], 'Write it like'],
      [[job.folder, '-Ddns.server=127.0.0.1:99999'], '"127.0.0.1:99999" must be written as HOST or HOST:PORT'],
      [[job.path('absent')], job.path('absent')],
    ]) {
      const { code, stderr } = await inheritrix(['run', ...args]);
      expect(stderr).to.contain(message);
      expect(code).to.equal(2);
    }
    expect(job.list()).to.eql(['crawler-beans.cxml', 'seeds.txt']);
  });

  it('exits with 2 and one line for bad input that only the launch finds', async () => {
    const site = await startSite({ '/map': 'queue-without-crawler' });
    const job = await makeJob({
      beans: '<bean id="mapper" class="org.archive.crawler.processor.LexicalCrawlMapper"/>',
      settings: { 'mapper.mapUri': site.url('/map', '127.0.0.1') },
    });
    const { code, stderr } = await job.run();
    expect(stderr).to.match(/^LexicalCrawlMapper cannot use the map .*: line 1 names no crawler after the queue\n$/);
    expect(code).to.equal(2);
  });

  it('says to leave --fresh out when it is interrupted, and continues though its state folder names the launch', async () => {
    const site = await startSite(() => (site.requests.length === 1 ? () => {} : 'page'));
    const job = await makeJob({ seeds: [site.url()], settings: { 'bdb.dir': '${launchId}/state' } });
    const run = job.start(['--fresh']);
    await until(() => site.requests.length);
    run.child.kill('SIGINT');
    await run.printed('Stopping');

    expect((await run.kill('SIGINT')).stdout).to.contain('Run the command without --fresh to continue');
    expect((await job.crawl()).stdout).to.contain('Continuing');
    expect(job.list()).to.include('state').and.not.include('${launchId}');
  });

  it('offers to skip the long reports of a slow stop, and still closes its WARC', async () => {
    const site = await startSite(() => ({ delayMs: 100 }));
    const source = `import { existsSync } from 'node:fs';
      import { setTimeout as sleep } from 'node:timers/promises';
      import { bean } from 'inheritrix/plugin';
      @bean('x.Slow') export class Slow {
        async beforeStopOnMain() { while (!existsSync(process.env.MAY_STOP)) await sleep(20); } }`;
    const job = await makeJob({
      seeds: Array.from({ length: 1500 }, (_, page) => site.url(`/${'x'.repeat(200)}/${page}`)),
      beans: '<bean id="slow" class="x.Slow"/>',
      files: { 'plugins/slow.js': source },
    });
    const options = { env: { MAY_STOP: job.path('may-stop') } };
    const run = job.start([], options);
    await until(() => site.requests.length > 1);
    run.child.kill('SIGINT');
    await run.printed('Interrupt again to leave long reports');
    run.child.kill('SIGINT');
    job.write('may-stop', '');

    const { code, stderr } = await run.ended;
    expect([code, stderr]).to.eql([
      130,
      'WARNING: seeds-report.txt is left as it was, until the continued launch ends.\n',
    ]);
    expect(job.list('latest/reports')).to.include('crawl-report.txt').and.not.include('seeds-report.txt');
    expect(job.warcFiles())
      .to.have.length(1)
      .and.to.match(/\.warc\.gz$/);
    await job.crawl(['--set', 'crawlLimiter.maxDocumentsDownload=1'], options);
    expect(job.read('latest/reports/seeds-report.txt').match(/CRAWLED/g)).to.have.length(1500);
  });

  it('rewrites one progress line on a terminal', async function () {
    if (spawnSync('script', ['-qec', 'true', '/dev/null']).status !== 0) this.skip();
    const site = await startSite({ '/': { delayMs: 1200 } });
    const job = await makeJob({ seeds: [site.url()] });
    const wrapper = ['sh', '-c', 'exec script -qec "$*" /dev/null', 'sh'];
    const { stdout } = await job.crawl([], { wrapper, env: { TERM: 'xterm' } });

    expect(stdout.replaceAll('\r\x1b[K', '<')).to.match(
      /<0:00:\d\d \w+: \d+ fetched, \d+ failed, \d+ queued, [^\n<]+</,
    );
  });
});

describe('inheritrix new', () => {
  it('makes a job that crawls its seeds under the contact URL, and never overwrites one', async () => {
    const site = await startSite({ '/': 'page' });
    const job = new TestJob(temporaryFolder(), await startDns());
    const make = (folder) =>
      inheritrix(['new', folder, '--seed', `site.test:${site.port}/`, '--contact', 'http://operator.test/?a&b']);
    expect((await make(job.folder)).code).to.equal(0);
    await job.crawl(['--set', 'disposition.minDelayMs=0', '--set', 'disposition.delayFactor=0']);

    expect(site.paths()).to.eql(['/']);
    expect(site.requests[0].headers['user-agent']).to.contain('+http://operator.test/?a&b');
    for (const taken of [job.folder, job.path('seeds.txt')]) {
      const { code, stderr } = await make(taken);
      expect([code, stderr]).to.eql([2, `${taken} exists already, and is not an empty folder.\n`]);
    }
    symlinkSync('loop', job.path('loop'));
    const impossible = { 'seeds.txt/x': 'is not a folder', 'loop/x': 'form a loop', ['x'.repeat(300)]: 'is too long' };
    for (const [name, cause] of Object.entries(impossible)) {
      const { code, stderr } = await make(job.path(name));
      expect(code).to.equal(2);
      expect(stderr)
        .to.contain(`${job.path(name)} cannot be made`)
        .and.contain(cause);
    }
    symlinkSync('unmounted', job.path('link'));
    expect((await make(job.path('link'))).stderr).to.include(`${job.path('link')} exists already`);
    expect(readlinkSync(job.path('link'))).to.equal('unmounted');
  });
});
