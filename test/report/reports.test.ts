import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { configure, simpleNameOf } from '../../src/container/index.js';
import { Processor } from '../../src/crawl/index.js';
import { reportBeans } from '../../src/report/index.js';
import { FEW_ENTRIES } from '../../src/report/reports/hurry.js';
import { crawlUri } from '../support/contexts.js';
import { reply, stoppedClock, trackedCrawl } from './tracked-crawl.js';

const report = (name, settings = {}) =>
  configure(new (reportBeans.find((type) => simpleNameOf(type) === name))(), settings);
const crawlWith = (...reports) => trackedCrawl({ tracker: { reports } });
const filesOf = ({ folder }) => readdirSync(join(folder, 'reports')).sort();
const rows = async (crawl, name) => (await crawl.report(name)).slice(1);

describe('reports', () => {
  const clock = stoppedClock();

  it('writes nine at the end, and leaves nothing else', async () => {
    const crawl = trackedCrawl();
    mkdirSync(join(crawl.folder, 'reports/hosts-report.txt.tmp'), { recursive: true });
    writeFileSync(join(crawl.folder, 'reports/hosts-report.txt.tmp/run-0'), 'left by a crash');
    await crawl.statistics.stopOnMain();
    expect(filesOf(crawl).join(' ').replaceAll('-report.txt', '')).to.equal(
      'crawl frontier-summary hosts mimetype processors responsecode seeds source threads',
    );
    expect(crawl.read('reports/threads-report.txt')).to.equal('no ToeThreads');
    expect(crawl.read('reports/frontier-summary-report.txt')).to.equal('the summary\n');
  });

  it('heeds shouldReportAtEndOfCrawl and shouldReportDuringCrawl', async () => {
    const crawl = crawlWith(
      report('SeedsReport', { shouldReportAtEndOfCrawl: false }),
      report('HostsReport', { shouldReportDuringCrawl: false }),
    );
    expect(crawl.statistics.reportsOnOffer).to.eql(['SeedsReport']);
    await crawl.statistics.stopOnMain();
    expect(filesOf(crawl)).to.eql(['hosts-report.txt']);
  });

  for (const [kind, settings] of [
    ['sorted', {}],
    ['unsorted', { maxSortSize: 0 }],
  ]) {
    it(`leaves a long ${kind} one as it was when the launch is hurried, and writes the short ones`, async () => {
      const crawl = crawlWith(report('HostsReport', settings), report('MimetypesReport'));
      const before = await crawl.report('HostsReport');
      for (let host = 0; host < 10_000; host++) crawl.finish(reply(`http://${'long.'.repeat(45)}${host}.test/`));
      crawl.main.control.isHurried = true;
      await crawl.statistics.stopOnMain();
      expect(filesOf(crawl)).to.eql(['hosts-report.txt', 'mimetype-report.txt']);
      expect(crawl.lines('reports/hosts-report.txt')).to.eql(before);
      expect(crawl.read('reports/mimetype-report.txt')).to.contain('10000 1000000 text/html');
      expect(crawl.main.logged).to.eql([
        'WARNING hosts-report.txt is left as it was, until the continued launch ends.',
      ]);
    });
  }

  it('does not count many hosts for a hurried launch, even where that would give few lines', async () => {
    const crawl = crawlWith(
      report('CrawlSummaryReport'),
      report('XmlCrawlSummaryReport'),
      report('HostsReport', { suppressEmptyHosts: true }),
      report('ResponseCodeReport'),
    );
    crawl.main.control.isHurried = true;
    await crawl.report('CrawlSummaryReport');
    for (let host = 0; host <= FEW_ENTRIES; host++)
      crawl.finish(reply(`http://${host}.test/`, { status: -2 }), 'failed');
    await crawl.statistics.stopOnMain();
    expect(crawl.main.logged.map((line) => /^WARNING (\S+) is left/.exec(line)[1])).to.eql([
      'crawl-report.txt',
      'crawl-report.xml',
      'hosts-report.txt',
    ]);
    expect(filesOf(crawl)).to.eql(['crawl-report.txt', 'responsecode-report.txt']);
  });

  it('writes the others when one fails', async () => {
    const crawl = crawlWith(report('FrontierSummaryReport'), report('SeedsReport'));
    crawl.frontier.summaryReport = () => expect.fail('broken');
    await crawl.statistics.stopOnMain();
    expect(crawl.main.logged).to.eql(['SEVERE Could not write frontier-summary-report.txt: broken']);
    expect(filesOf(crawl)).to.eql(['seeds-report.txt']);
  });

  it('answers requests, even at once, and after the end', async () => {
    const crawl = trackedCrawl();
    const file = join(crawl.folder, 'reports/frontier-summary-report.txt');
    const ask = (name = 'FrontierSummaryReport') => crawl.statistics.writeReport(name);
    expect(await Promise.all([ask(), ask(), ask('NoSuchReport')])).to.eql([file, file, undefined]);
    await crawl.statistics.stopOnMain();
    crawl.enter('FINISHED', 'Finished');
    expect(await ask()).to.equal(file);
  });

  it('sums up the crawl', async () => {
    const crawl = trackedCrawl();
    crawl.enter('RUNNING', 'Running');
    crawl.addSeed('http://b.test/');
    crawl.finish(reply('dns:a.test', { status: 1 }));
    crawl.finish(reply('http://a.test/', { isSeed: true, visit: { contentSize: 7656 } }));
    crawl.finish(reply('http://a.test/1', { visit: { revisit: { kind: 'identicalDigest' } } }));
    crawl.finish(reply('http://a.test/2', { visit: { revisit: { kind: 'notModified' } } }));
    crawl.finish(reply('http://a.test/3', { status: -2 }), 'failed');
    clock.now += 1922;
    crawl.enter('EMPTY', 'Running');
    await crawl.statistics.stopOnMain();
    expect(crawl.read('reports/crawl-report.txt').split('\n\n')).to.eql([
      'crawl name: basic\ncrawl status: Empty - Active\nduration: 1s922ms',
      'seeds crawled: 1\nseeds uncrawled: 1',
      'hosts visited: 1',
      'URIs processed: 5\nURI successes: 4\nURI failures: 1\nURI disregards: 0',
      'novel URIs: 2\nduplicate-by-hash URIs: 1\nnot-modified URIs: 1',
      'total crawled bytes: 7956 (7.8 KiB) \nnovel crawled bytes: 7756 (7.6 KiB)\n' +
        'duplicate-by-hash crawled bytes: 100 (100 B) \nnot-modified crawled bytes: 100 (100 B) ',
      'URIs/sec: 2.08\nKB/sec: 4\n',
    ]);
  });

  it("lists seeds in Heritrix's order", async () => {
    const crawl = trackedCrawl();
    const visit = { redirectTarget: 'http://to.test/' };
    for (const [host, status] of Object.entries({ aa: 200, b: 200, c: 307, d: -9998, e: -2, f: 404, g: 1 })) {
      crawl.finish(reply(`http://${host}.test/`, { isSeed: true, status, visit }), status > 0 ? 'succeeded' : 'failed');
    }
    crawl.finish(reply('http://h.test/', { isSeed: true, status: -50 }), 'retried');
    expect(await crawl.report('SeedsReport')).to.eql([
      '[code] [status] [seed] [redirect]',
      '1 CRAWLED http://g.test/',
      '0 NOTCRAWLED http://h.test/',
      '-2 NOTCRAWLED http://e.test/',
      '-9998 NOTCRAWLED http://d.test/',
      '404 CRAWLED http://f.test/',
      '307 CRAWLED http://c.test/ http://to.test/',
      '200 CRAWLED http://b.test/',
      '200 CRAWLED http://aa.test/',
    ]);
  });

  it("lists sources in Java's order, and their hosts by count", async () => {
    const crawl = trackedCrawl();
    for (const sourceTag of ['alpha', 'beta', 'gamma', 'delta']) crawl.finish(reply('dns:a.test', { sourceTag }));
    for (const path of 'ab') crawl.finish(reply(`http://z.test/${path}`, { sourceTag: 'beta' }));
    expect(await crawl.report('SourceTagsReport')).to.eql([
      '[source] [host] [#urls]',
      ...['alpha dns: 1', 'delta dns: 1', 'beta z.test 2', 'beta dns: 1', 'gamma dns: 1'],
    ]);
  });

  it('has neither without trackSeeds and trackSources', async () => {
    const crawl = trackedCrawl({ tracker: { trackSeeds: false, trackSources: false } });
    crawl.addSeed('http://b.test/');
    crawl.finish(reply('http://a.test/', { isSeed: true, sourceTag: 's' }));
    expect(await rows(crawl, 'SeedsReport')).to.eql([]);
    expect(await crawl.report('SourceTagsReport')).to.eql([
      "No source tag information. (Is 'sourceTagSeeds' enabled?)",
    ]);
  });

  it('counts the types and codes of successes', async () => {
    const crawl = trackedCrawl();
    crawl.finish(reply('http://a.test/', { status: 404, visit: { contentType: 'text/plain;a' } }));
    crawl.finish(reply('http://a.test/', { status: 404, visit: { contentType: 'text/plain' } }));
    crawl.finish(reply('http://a.test/'));
    crawl.finish(reply('dns:a.test', { status: 1, visit: { contentType: 'text/dns' } }));
    crawl.finish(reply('http://a.test/', { status: -2 }), 'failed');
    expect(await rows(crawl, 'MimetypesReport')).to.eql(['2 200 text/plain', '1 100 text/dns', '1 100 text/html']);
    expect(await rows(crawl, 'ResponseCodeReport')).to.eql(['2 404', '1 1', '1 200']);
  });

  const [a, b, dns] = ['0 0 a.test 1 0 0 0', '2 200 b.test 0 0 2 200', '1 100 dns: 0 0 1 100'];
  for (const [settings, expected] of [
    [{}, [b, dns, a]],
    [{ suppressEmptyHosts: true }, [b, dns]],
    [{ maxSortSize: 4 }, [b, dns, a]],
    [{ maxSortSize: 3 }, [a, b, dns]],
  ]) {
    it(`lists hosts with ${JSON.stringify(settings)}`, async () => {
      const crawl = crawlWith(report('HostsReport', settings));
      for (const url of ['dns:b.test', 'http://b.test/', 'https://b.test/']) crawl.finish(reply(url));
      crawl.finish(reply('http://a.test/', { status: -9998 }), 'disregarded');
      expect(await rows(crawl, 'HostsReport')).to.eql(expected.map((row) => `${row} 0 0 0 0 `));
    });
  }

  it('lists the processors of each chain', async () => {
    class Fetcher extends Processor {}
    const crawl = trackedCrawl();
    configure(crawl.controller.fetchChain.value, { processors: [new Fetcher()] });
    const title = (chain, count) => `${chain} - Processors report - 202001010000\n  Number of Processors: ${count}\n\n`;
    await crawl.statistics.writeReport('ProcessorsReport');
    expect(crawl.read('reports/processors-report.txt')).to.equal(
      `${title('CandidateChain', 0)}\n${title('FetchChain', 1)}Processor: Fetcher\n\n\n${title('DispositionChain', 0)}\n`,
    );
  });

  it('lists the queues that hold URIs', async () => {
    const crawl = crawlWith(report('FrontierNonemptyReport'));
    expect(await crawl.report('FrontierNonemptyReport')).to.eql(['frontier empty']);
    crawl.frontier.counts.queued = 2;
    expect(await crawl.report('FrontierNonemptyReport')).to.eql(['queue a', 'queue b']);
  });

  it('lists the busy toes', async () => {
    const crawl = trackedCrawl();
    const uri = crawlUri('http://a.test/x', 'L', 'http://a.test/');
    crawl.main.control.activity = () => [{ toe: 3, worker: 1, uri, since: clock.now - 1500 }];
    expect(await crawl.report('ToeThreadsReport')).to.eql([
      'Toe threads report - 202001010000',
      ' Job being crawled: basic',
      ' Number of toe threads in pool: 25 (1 active)',
      '',
      '[ToeThread #3: http://a.test/x',
      ' CrawlURI http://a.test/x L http://a.test/    0 attempts',
      '    ACTIVE for 1s500ms',
      '    on worker thread 1',
      ']',
    ]);
  });
});
