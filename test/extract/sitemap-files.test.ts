import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { runCase, uriOfCase } from './run-case.js';

const PAGES = ['http://a.test/1', 'http://a.test/2'];
const sitemap = (encoding = 'UTF-8') =>
  `<?xml version="1.0" encoding="${encoding}"?><urlset>${PAGES.map((page) => `<url><loc>${page}</loc></url>`).join('')}</urlset>`;

function pagesOf(content, url = 'http://a.test/sitemap') {
  const uri = uriOfCase({
    url,
    base64: Buffer.from(content).toString('base64'),
    isSitemap: true,
    type: 'application/octet-stream',
  });
  runCase({}, uri);
  return uri.visit.outlinks.all.filter(({ lastHop }) => lastHop === 'M').map((link) => link.uri.href);
}

describe('a sitemap file', () => {
  for (const tail of ['', '\r\n', '<!-- cached -->']) {
    it(`is read with ${JSON.stringify(tail)} behind its gzip stream`, () => {
      for (const text of [sitemap(), PAGES.join('\n')])
        expect(pagesOf(Buffer.concat([gzipSync(text), Buffer.from(tail)]))).to.eql(PAGES);
    });
  }

  it('is read if its gzip stream breaks off, but not if its checksum is wrong', () => {
    const packed = gzipSync(sitemap());
    expect(pagesOf(packed.subarray(0, -5))).to.eql(PAGES);
    packed[packed.length - 6] ^= 1;
    expect(pagesOf(packed)).to.eql([]);
  });

  it('is read whatever it gives as its encoding', () => {
    for (const name of ['', 'UTF-8 ', 'UTF 8', '8859-1']) expect(pagesOf(sitemap(name)), name).to.eql(PAGES);
  });

  it('speaks for its site if it was reached with a login', () => {
    expect(pagesOf(sitemap(), 'http://user:word@a.test/sitemap')).to.eql(PAGES);
  });
});
