import { expect } from 'chai';
import { PdfProcess } from '../../src/extract/pdf/pdf-process.js';
import { pdfOf, wordOf } from '../parity/extractors-site.mjs';
import { runChain } from './run-chain.js';

describe('ExtractorDOC', () => {
  const field = (code) => `\x13 HYPERLINK ${code} \x14shown\x15`;
  const text = field('"http://b.test/é"') + field('\\l "bookmark"') + field('"near.html"');
  const read = (file, settings = { followHyperlinks: true }) =>
    runChain({ chain: [['ExtractorDOC', settings]], type: 'application/msword', body: file });

  it('finds no link by default, as in Heritrix', async () => {
    expect(await read(wordOf(text), {})).to.deep.include({ links: [], failures: 0, isDealtWith: true });
  });

  for (const isWide of [false, true]) {
    it(`follows the hyperlinks of ${isWide ? 'UTF-16' : 'windows-1252'} text when asked to`, async () => {
      expect((await read(wordOf(text, { isWide }))).links).to.eql([
        'http://b.test/%C3%A9 L =NAVLINK_MISC',
        'http://a.test/d/near.html L =NAVLINK_MISC',
      ]);
    });
  }

  it('notes a failure for a file that is cut short, loops or is no document', async () => {
    const looping = wordOf(text);
    looping.writeInt32LE(2, 512 + 4 * 3);
    for (const file of [wordOf(text).subarray(0, 1100), looping, 'no document']) {
      expect(await read(file)).to.deep.include({ links: [], failures: 1, isDealtWith: false });
    }
  });
});

describe('the process that reads PDFs', function () {
  this.timeout(60_000);
  const request = (address) => ({ task: 'annotations', bytes: pdfOf([{ links: [address] }]) });
  let reader;
  afterEach(() => reader.stop());

  it('gives each of several documents its own answer', async () => {
    reader = new PdfProcess();
    const answers = await Promise.all(['http://a.test/', 'http://b.test/'].map((each) => reader.read(request(each))));
    expect(answers).to.eql([{ addresses: ['http://a.test/'] }, { addresses: ['http://b.test/'] }]);
  });

  it('gives up a document that takes too long, and reads the next', async () => {
    const limits = { seconds: 0, megabytes: 768 };
    reader = new PdfProcess(limits);
    expect(await reader.read(request('http://a.test/'))).to.eql({ fault: 'the PDF takes more than 0 seconds to read' });
    limits.seconds = 60;
    expect(await reader.read(request('http://b.test/'))).to.eql({ addresses: ['http://b.test/'] });
  });

  it('gives up a document that needs too much memory', async () => {
    reader = new PdfProcess({ seconds: 60, megabytes: 1 });
    const bytes = pdfOf([{ content: 'q Q '.repeat(2_000_000) }]);
    expect(await reader.read({ task: 'text', bytes })).to.eql({ fault: 'the PDF needs more than 1 MB of memory' });
  });
});
