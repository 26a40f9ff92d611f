import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { inheritrix, links, makeJob, startSite } from './support/index.js';

const GUIDE = readFileSync(new URL('../../docs/plugins.md', import.meta.url), 'utf8');
const listing = (language) => GUIDE.split(`\`\`\`${language}\n`)[1].split('```')[0];
const NAS = 'dk.netarkivet.harvester.harvesting.';

describe('plug-ins in a crawl', () => {
  it("do what the guide's example says", async () => {
    const site = await startSite({
      '/': `<title>Home</title>${links('/a?x&y', '/b?x&y&z')}`,
      '/a?x&y': '<title>Two\nlines</title>',
    });
    const job = await makeJob({
      seeds: [site.url()],
      beans: listing('xml'),
      after: { acceptSurts: 'shortQueries', fetchHttp: 'titles' },
      files: { 'plugins/library.ts': listing('ts') },
      settings: { 'crawlController.workerThreads': 2 },
    });
    await job.crawl();
    expect(site.paths()).to.eql(['/', '/a?x&y']);
    expect(job.read('latest/logs/titles.log')).to.equal(`${site.url()} "Home"\n${site.url('/a?x&y')} "Two\\nlines"\n`);
    expect(job.read('latest/reports/processors-report.txt')).to.include('Titles found: 2');
  });

  it('lose only the URI for which they throw', async () => {
    const site = await startSite({ '/': links('/bad', '/good'), '/bad': '', '/good': '' });
    const source = `import { bean, Processor } from 'inheritrix/plugin';
      @bean('x.Picky') export class Picky extends Processor {
        async handle({ uri }) { if (uri.path === '/bad') throw new Error('not this one'); } }`;
    const job = await makeJob({
      seeds: [site.url()],
      beans: '<bean id="picky" class="x.Picky"/>',
      after: { fetchHttp: 'picky' },
      files: { 'picky.js': source },
    });
    await job.crawl(['--plugin', job.path('picky.js')]);
    const statusOf = (path) => job.crawlLog().find(({ url }) => url === site.url(path)).status;
    expect(['/bad', '/good'].map(statusOf)).to.eql([-5, 200]);
    expect(job.read('latest/logs/runtime-errors.log')).to.include('not this one');
  });

  async function crawlWithPlugin(body, after) {
    const site = await startSite({ '/': links('/bad', '/good'), '/bad': '', '/good': '' });
    const job = await makeJob({
      seeds: [site.url()],
      beans: '<bean id="own" class="x.Own"/>',
      after: { [after]: 'own' },
      settings: { 'crawlController.workerThreads': 1 },
      files: {
        'plugins/own.js': `import { bean, DecideRule, Effect, PredicatedRule, Processor } from 'inheritrix/plugin';
          @bean('x.Own') export class Own extends ${body}`,
      },
    });
    const { stderr } = await job.crawl();
    const statusOf = (path) => job.crawlLog().find(({ url }) => url === site.url(path))?.status;
    return { job, site, stderr, statusOf };
  }

  const ON_BAD = "appliesTo({ uri }) { return uri.path === '/bad'; }";
  for (const [body, words] of [
    ["e = new Effect(() => { throw new Error('on main'); }); handle(uri) { this.e.emit(uri, 1); }", 'on main'],
    ['#e = new Effect(() => {}); handle(uri) { this.#e.emit(uri, 1); }', 'public field'],
    ['e = new Effect(() => {}); handle(uri) { this.e.emit(uri, () => 1); }', 'could not be cloned'],
  ]) {
    it(`fail one URI with "${words}"`, async () => {
      const { job, statusOf } = await crawlWithPlugin(`Processor { ${ON_BAD} ${body} }`, 'fetchHttp');
      expect(['/bad', '/good'].map(statusOf)).to.eql([-5, 200]);
      expect(job.read('latest/logs/runtime-errors.log')).to.include(words);
    });
  }

  it("raise an alert when an effect's async handler fails", async () => {
    const body = "e = [new Effect(async () => { throw new Error('late'); })]; handle(uri) { this.e[0].emit(uri, 1); }";
    const { stderr, statusOf } = await crawlWithPlugin(`Processor { ${ON_BAD} ${body} }`, 'fetchHttp');
    expect(stderr).to.match(/Effect failed for \S+\/bad: Error: late/);
    expect(['/bad', '/good'].map(statusOf)).to.eql([200, 200]);
  });

  it('warn once of a stray result, which at the end of a chain does no harm', async () => {
    const { stderr, statusOf } = await crawlWithPlugin('Processor { async handle() { return 1; } }', 'disposition');
    expect(stderr.match(/handle\(\) of x.Own must return nothing.* returned 1/g)).to.have.length(1);
    expect(['/bad', '/good'].map(statusOf)).to.eql([200, 200]);
  });

  for (const body of ["DecideRule { async judge() { return 'NONE'; } }", 'PredicatedRule { async holds() {} }']) {
    it(`raise an alert for a ${body}`, async () => {
      expect((await crawlWithPlugin(body, 'acceptSurts')).stderr).to.match(/of x.Own must return .* a promise/);
    });
  }

  it("take an effect from a link to main, and a relative path from the job's folder", async () => {
    const { job, site } = await crawlWithPlugin(
      `DecideRule {
        startOnMain(main) { this.log = main.files.open('links.log'); }
        e = new Effect((mark, { uri, via }) => this.log.append([mark, uri.path, via.path].join(' ') + '\\n'));
        judge(uri) { if (uri.hopPath === 'L') this.e.emit(uri, 'seen'); return 'NONE'; } }`,
      'acceptSurts',
    );
    expect(site.paths()).to.have.length(3);
    expect(job.read('links.log')).to.equal('seen /bad /\nseen /good /\n');
  });

  it('let a later NetarchiveSuite harvest refer to the stored copy, not to a revisit', async () => {
    const image = { headers: { 'Content-Type': 'image/png' }, body: 'same' };
    const site = await startSite({ '/': links('/a.png', '/b.png'), '/a.png': image, '/b.png': image });
    const harvests = [];
    for (let count = 0; count < 3; count++) {
      const job = await makeJob({
        seeds: [site.url()],
        beans: '<bean id="dedup" class="is.hi.bok.deduplicator.DeDuplicator"/>',
        after: { extractorSwf: 'dedup' },
        settings: { 'dedup.originHandling': 'INDEX' },
      });
      if (count > 0) await inheritrix(['import', job.folder, ...harvests.flatMap((each) => each.warcFiles())]);
      // A record's date has whole seconds.
      await sleep(1000);
      expect((await job.crawl()).stderr).to.include('INDEX acts as PROCESSOR');
      harvests.push(job);
    }
    const images = async (job, kind) =>
      (await job.records()).filter(({ type, url }) => type === kind && url.endsWith('.png'));
    const stored = (await images(harvests[0], 'response')).map(({ url, headers }) => url + headers['warc-date']);
    const referred = (await images(harvests[2], 'revisit')).map(
      ({ headers }) => headers['warc-refers-to-target-uri'] + headers['warc-refers-to-date'],
    );
    expect(referred).to.have.length(2);
    expect(stored).to.include.members(referred);
  });

  it("run a NetarchiveSuite harvest that deduplicates against an earlier one's WARC", async () => {
    const image = (body) => ({ headers: { 'Content-Type': 'image/png' }, body });
    const pages = { '/': links('/same.png', '/new.png'), '/same.png': image('same'), '/new.png': image('old') };
    const site = await startSite(pages);
    const items = '<property name="metadataItems"><map><entry key="harvestInfo.jobId" value="42"/></map></property>';
    const spec = {
      seeds: [site.url()],
      beans: `<bean id="dedup" class="is.hi.bok.deduplicator.DeDuplicator"/>
        <bean id="sizes" class="${NAS}ContentSizeAnnotationPostProcessor"/>`,
      after: { extractorSwf: ['dedup', 'sizes'] },
      edit: (config) =>
        config.replace(/"[\w.]+WARCWriterChainProcessor"\/>/, `"${NAS}NasWARCProcessor">${items}</bean>`),
    };
    const [first, second] = [await makeJob(spec), await makeJob(spec)];
    await first.crawl();
    pages['/new.png'] = image('new');
    const imported = await inheritrix(['import', second.folder, ...first.warcFiles()]);
    expect(imported.code, imported.output).to.equal(0);
    await second.crawl();

    const records = await second.records();
    expect(records[0].block.toString()).to.include('harvestInfo.jobId: 42\r\n');
    expect(records.filter(({ type }) => type === 'revisit').map(({ url }) => url)).to.eql([site.url('/same.png')]);
    const line = second.crawlLog().find(({ url }) => url === site.url('/same.png'));
    expect(line.annotations.join()).to.match(/duplicate.*content-size:\d+/);
    expect(second.read('latest/reports/processors-report.txt')).to.include('Duplicates found:  1 50.0%');
  });
});
