import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { runCase, stockExtractors, uriOfCase } from './run-case.js';

/** Without the favicon. */
const linksOf = (given) => runCase(given).links.slice(1);

function withRecording(given, changes) {
  const uri = uriOfCase(given);
  Object.assign(uri.visit.recording, changes);
  return runCase(given, uri);
}

describe('extractors', () => {
  it('accept maxAttributeValueLength, as the stock profile spells it', () => {
    const settings = { html: { maxAttributeValueLength: 4 } };
    expect(linksOf({ body: '<a href="abcdef"><a href="abcd">', settings })).to.eql(['http://a.test/d/abcd L a/@href']);
  });

  it('report their counts in the words of Heritrix', () => {
    const html = stockExtractors().chain[3];
    html.process(uriOfCase({ body: '<a href=x><a href=x>' }));
    expect(html.report()).to.equal(
      'Processor: org.archive.modules.extractor.ExtractorHTML\n  2 links from 1 CrawlURIs\n',
    );
  });

  it('look for a declared charset in the first chunk only', () => {
    const page = '<html><meta charset="EUC-KR"><a href=x>padding';
    const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;
    const notes = [10, 40].map((size) => {
      const body = chunk(page.slice(0, size)) + chunk(page.slice(size)) + chunk('');
      return withRecording({ body }, { chunked: true }).annotations;
    });
    expect(notes).to.eql([[], ['usingCharsetInHTML:EUC-KR']]);
  });

  it('record a failure for a page whose compression breaks off', () => {
    const body = gzipSync('<a href=x>'.repeat(50)).subarray(0, -12);
    expect(withRecording({ body }, { contentEncoding: 'gzip' }).failures).to.eql(['java.io.EOFException']);
  });

  it('keep line breaks out of annotations', () => {
    const { annotations } = runCase({ body: '<?xml encoding="a\nb"?>' });
    expect(annotations).to.eql(['unsatisfiableCharsetInHTML:a b']);
  });

  describe('on hostile input', () => {
    it('annotate content that is too large, once', () => {
      const body = Buffer.alloc(33 * 1024 * 1024, ' ');
      const settings = { frontier: { extractIndependently: true } };
      expect(runCase({ body, url: 'http://a.test/p.css', settings }).annotations).to.eql(['extractTrunc']);
    }).timeout(20_000);

    it('expand no entity of a sitemap', () => {
      const body =
        '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x">]><urlset><url><loc>http://a.test/d/&e;</loc></url></urlset>';
      expect(linksOf({ body, isSitemap: true, type: 'text/xml' })).to.eql([]);
    });

    // Each of these would take minutes at quadratic cost.
    for (const soup of ['<', '<script>', '<style', '<!--', '<a ', '<a b="', 'on-', ' =']) {
      it(`find the link after a flood of ${soup}`, () => {
        const body = `<b ${soup.repeat(300_000)}><a href=x>`;
        expect(linksOf({ body })).to.eql(['http://a.test/d/x L a/@href']);
      }).timeout(20_000);
    }

    for (const soup of ['url(', 'url("', "@import url( '", 'url(😀']) {
      it(`find the link after a flood of ${soup}`, () => {
        const body = `${soup.repeat(100_000)}\n.\nurl(x)`;
        expect(linksOf({ body, type: 'text/css' })).to.eql(['http://a.test/d/x E =EMBED_MISC']);
      }).timeout(20_000);
    }
  });
});
