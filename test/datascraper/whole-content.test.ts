import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { wholeContent } from '../../src/datascraper/whole-content.js';

const deflated = deflateSync('page');
const DEFLATE = { 'content-encoding': 'deflate' };
const read = (body, headers) =>
  String(wholeContent(Buffer.from(body), !headers, new Map(Object.entries(headers ?? {}))));

describe("a page's content", () => {
  for (const [what, whole, cut, headers, headersOfCut = headers] of [
    ['its length', 'page', 'pag', { 'content-length': '4' }],
    ['its chunks', '4\r\npage\r\n0\r\n', '4\r\npag', undefined],
    ['its range', 'page', 'page', { 'content-range': 'bytes 0-3/4' }, { 'content-range': 'bytes 0-3/5' }],
    ['its compression', deflated.subarray(0, -4), deflated.subarray(0, -6), DEFLATE],
  ]) {
    it(`must be whole by ${what}`, () => {
      expect(read(whole, headers)).to.equal('page');
      expect(() => read(cut, headersOfCut)).to.throw();
    });
  }

  it('must match its checksum', () => {
    const damaged = deflateSync('page', { level: 0 }).fill('X', 8, 9);
    expect(() => read(damaged, DEFLATE)).to.throw('incorrect data check');
  });

  it('may be compressed twice', () => {
    expect(read(brotliCompressSync(gzipSync('page')), { 'content-encoding': 'gzip, br' })).to.equal('page');
  });
});
