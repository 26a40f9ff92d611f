import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { DiskFrontier } from '../../src/frontier/disk-frontier.js';
import { HashCrawlMapper } from '../../src/frontier/mappers/hash-crawl-mapper.js';
import { LexicalCrawlMapper } from '../../src/frontier/mappers/lexical-crawl-mapper.js';
import { stoppedClock } from '../report/tracked-crawl.js';
import { make, problemsBeforeLaunch } from '../scope/builders.js';
import { crawlUri, fetchedUri, mainContext, temporaryFolder } from '../support/contexts.js';

async function started(Mapper, settings, { diversionDir = temporaryFolder(), main = mainContext() } = {}) {
  const frontier = configure(new DiskFrontier(), { frontierPreparer: make('FrontierPreparer') });
  const mapper = configure(new Mapper(), { frontier, diversionDir, ...settings });
  await mapper.startOnMain(main);
  return {
    mapper,
    targetOf(url) {
      const uri = crawlUri(url);
      return mapper.process(uri) === 'finish' ? `${uri.status} ${uri.visit.annotations}` : 'kept';
    },
    files: () =>
      Object.fromEntries(
        readdirSync(diversionDir).map((name) => [name, readFileSync(join(diversionDir, name), 'utf8')]),
      ),
  };
}

function mapFile(text) {
  const path = join(temporaryFolder(), 'map');
  writeFileSync(path, text);
  return path;
}

describe('HashCrawlMapper', () => {
  const urls = ['http://example.org/', 'http://www.example.org/', 'http://www.example.co.uk:8080/'];

  // The numbers are those of Heritrix 3.13.0.
  for (const [settings, crawlers] of [
    [{}, [303630, 303630, 801936]],
    [{ usePublicSuffixesRegex: false }, [303630, 490290, 878598]],
    [{ usePublicSuffixesRegex: false, reducePrefixRegex: '^\\w+,' }, [20457, 20457, 372267]],
  ] as const) {
    it(`hashes as Java does with ${JSON.stringify(settings)}`, async () => {
      const { targetOf } = await started(HashCrawlMapper, { crawlerCount: 1_000_003, ...settings });
      expect(urls.map(targetOf)).to.eql(crawlers.map((crawler) => `-5002 to:${crawler}`));
    });
  }
});

describe('LexicalCrawlMapper', () => {
  const clock = stoppedClock();
  const ranges = () => ({ localName: 'here', mapPath: mapFile('# ranges\ntest,m, here # ours\n\ntest,c,  there\n') });

  it('gives a queue to the first range that ends at or after it, and wraps around', async () => {
    for (const settings of [ranges(), { localName: 'here', mapUri: pathToFileURL(ranges().mapPath).href }]) {
      const { targetOf } = await started(LexicalCrawlMapper, settings);
      const targets = [...'acdmz'].map((host) => targetOf(`http://${host}.test/`).replace('-5002 to:', ''));
      expect(targets).to.eql(['there', 'there', 'kept', 'kept', 'there']);
    }
  });

  it('refuses a map that is missing, empty or incomplete', () => {
    const problem = (mapPath) => problemsBeforeLaunch(configure(new LexicalCrawlMapper(), { mapPath })).join();
    expect(problem(join(temporaryFolder(), 'none'))).to.contain('it does not exist');
    expect(problem(mapFile('# nothing'))).to.contain('no line with a queue');
    expect(problem(mapFile('a one\nb'))).to.contain('line 2 names no crawler');
  });

  it('refuses a bad mapUri, or the bad file that it names, before the launch', () => {
    const problem = (mapUri) => problemsBeforeLaunch(configure(new LexicalCrawlMapper(), { mapUri })).join();
    expect(problem('not a url')).to.contain('is not an http:, https: or file: URL');
    expect(problem(pathToFileURL(mapFile('a')).href)).to.contain('line 1 names no crawler');
    expect(problem('http://maps.test/map')).to.equal('');
  });

  it('takes away the links of other crawlers, unless outlinkRule rejects them', async () => {
    const outlinkRule = make('MatchesRegexDecideRule', { decision: 'REJECT', regex: '.*gif' });
    const { mapper, files } = await started(LexicalCrawlMapper, { ...ranges(), outlinkRule });
    const page = fetchedUri('http://a.test/', '');
    for (const url of ['http://a.test/x', 'http://a.test/y.gif', 'http://d.test/']) {
      page.visit.outlinks.add(crawlUri(url, 'L', 'http://a.test/'));
    }
    expect(mapper.process(page)).to.equal(undefined);
    expect(page.visit.outlinks.all.map(String)).to.eql(['http://a.test/y.gif', 'http://d.test/']);
    expect(files()).to.eql({ '2020010100-here-to-there.open': 'null CrawlURI http://a.test/x L http://a.test/\n' });
  });

  it('logs a URI once, in a file for each period, and never overwrites the file of an earlier run', async () => {
    const diversionDir = temporaryFolder();
    const first = await started(LexicalCrawlMapper, ranges(), { diversionDir });
    for (const path of ['1', '1']) first.targetOf(`http://a.test/${path}`);
    clock.now += 3_600_000;
    first.targetOf('http://a.test/2');
    first.mapper.stopOnMain();
    (await started(LexicalCrawlMapper, ranges(), { diversionDir })).targetOf('http://a.test/3');
    expect(first.files()).to.eql({
      '2020010100-here-to-there.divert': 'null CrawlURI http://a.test/1  \n',
      '2020010101-here-to-there.divert': 'null CrawlURI http://a.test/2  \n',
      '2020010101.2-here-to-there.open': 'null CrawlURI http://a.test/3  \n',
    });
  });
});
