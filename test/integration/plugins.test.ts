import { readFileSync } from 'node:fs';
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
