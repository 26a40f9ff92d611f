import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect } from 'chai';
import { inheritrix, links, makeJob, pythonTool, startSite, startTreeSite, until } from './support/index.js';

const isHttp = (line) => line.includes('"url": "http');
const indexOf = (job) => job.read('latest/indexes/index.cdxj').trimEnd().split('\n');
const referenceIndex = (job) =>
  execFileSync(pythonTool('cdxj-indexer'), ['-s', ...job.warcFiles()], { encoding: 'utf8' })
    .split('\n')
    .filter(isHttp);

describe('replay-ready output', () => {
  it("has cdxj-indexer's index and a valid WACZ", async () => {
    const site = await startSite({
      '/': `<title>Start</title>${links('/A?z=1&a=%2F', '/copy', '/moved', '/gone', '/ü.txt', '/dir/')}`,
      '/A?z=1&a=%2F': 'same',
      '/copy': 'same',
      '/moved': { status: 302, headers: { Location: '/dir/' } },
      '/dir/': { headers: { 'Content-Type': 'Text/Plain; charset=utf-8' }, body: 'text' },
    });
    const job = await makeJob({
      seeds: [site.url('/', 'www.site.test')],
      settings: { 'warcWriter.maxFileSizeBytes': 4000 },
    });
    await job.crawl(['--improve', 'all']);
    expect(indexOf(job)).to.have.length(9).and.eql(referenceIndex(job));
    expect(String((await job.records())[0].block)).to.match(/preciseExtraction .* cdxjIndex/);

    const packed = await inheritrix(['wacz', job.folder, '--out', job.path('all.wacz')]);
    expect(packed.output).to.contain('captures: 9, pages listed: 1');
    expect(String(execFileSync(pythonTool('wacz'), ['validate', '-f', job.path('all.wacz')]))).to.contain('succeeded');
  });

  it('indexes each capture once across a crash', async () => {
    const site = await startTreeSite(60, 10);
    const job = await makeJob({ seeds: [site.url()], settings: { 'improvements.cdxjIndex': true } });
    const run = job.start();
    await until(() => job.crawlLog().length > 5);
    await run.kill();
    await job.crawl();

    expect(indexOf(job)).to.have.length.above(60).and.eql(referenceIndex(job));
  });

  it('writes WARC/1.1 with a digest of each block', async () => {
    const site = await startSite({ '/': links('/large'), '/large': 'x'.repeat(3_000_000) });
    const job = await makeJob({ seeds: [site.url()] });
    await job.crawl(['--improve', 'warc11']);

    const records = await job.records();
    const text = gunzipSync(readFileSync(job.warcFiles()[0])).toString('latin1');
    expect(text.match(/^WARC\/1\.\d/gm)).to.eql(records.map(() => 'WARC/1.1'));
    for (const { headers, block } of records) {
      const bits = BigInt(`0x${createHash('sha1').update(block).digest('hex')}`)
        .toString(32)
        .padStart(32, '0');
      const base32 = bits.replace(/./g, (digit) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'[parseInt(digit, 32)]);
      expect(headers['warc-block-digest']).to.equal(`sha1:${base32}`);
    }
  });
});
