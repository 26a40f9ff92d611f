import { expect } from 'chai';
import { CdxReader } from '../../src/recrawl/captures/cdx-reader.js';
import { parseDigest } from '../../src/recrawl/captures/parse-digest.js';

const EMPTY_SHA1 = '3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ';
const START = `test,a)/ 20240131235959 http://a.test/ text/html 404 ${EMPTY_SHA1}`;

function lastOf(...lines) {
  const reader = new CdxReader('/data/index.cdx');
  return lines.map((line) => reader.read(line)).at(-1);
}

describe('CdxReader', () => {
  const json = { url: 'http://a.test/', status: 404, digest: EMPTY_SHA1, filename: 'x/1.warc.gz' };
  const layouts = {
    '11 fields': ['CDX N b a m s k r M S V g', `${START} - - 300 0 1.warc.gz`],
    '9 fields': ['CDX N b a m s k r V g', `${START} - 0 1.warc.gz`],
    'no header': [`${START} - - 300 0 1.warc.gz`],
    'another order': ['CDX g c s a b', `1.warc.gz ${EMPTY_SHA1} 404 http://a.test/ 20240131235959`],
    'another separator': ['CDX|a|b|s|k|g', `http://a.test/|20240131235959|404|${EMPTY_SHA1}|1.warc.gz`],
    'a second header': ['CDX a b k', 'CDX N b a m s k r V g', `${START} - 0 1.warc.gz`],
    CDXJ: ['!meta 0 {"format": "cdxj-gzip-1.0"}', `test,a)/ 20240131235959 ${JSON.stringify(json)}`],
  };
  for (const [name, lines] of Object.entries(layouts)) {
    it(`reads ${name}`, () => {
      const time = Date.UTC(2024, 0, 31, 23, 59, 59);
      const capture = { url: json.url, time, status: 404, digest: EMPTY_SHA1, file: '1.warc.gz', isRevisit: false };
      expect(lastOf(...lines)).to.eql(capture);
    });
  }

  it('tells revisits from captures and from other records', () => {
    expect(lastOf(`${START.replace('text/html 404', 'warc/revisit -')} 300`)).to.include({ isRevisit: true });
    expect(lastOf(`${START.replace('text/html', 'warc/request')} 300`)).to.equal('index entries that are no captures');
  });

  it('says what is wrong with a line', () => {
    expect(() => lastOf('CDX N b a m s k r V g', START)).to.throw('has 6 fields, but the header names 9');
    expect(() => lastOf('CDX N b a')).to.throw('names no digest field');
    expect(() => lastOf(`${START.replace('20240131235959', '2.02401E+13')} 300`)).to.throw('is no time');
    expect(() => lastOf('test,a)/ 20240131235959 {"url": ')).to.throw('JSON');
  });
});

describe('parseDigest', () => {
  it('brings every spelling to base 32', () => {
    const hex = 'da39a3ee5e6b4b0d3255bfef95601890afd80709';
    for (const text of [EMPTY_SHA1, `sha1:${EMPTY_SHA1.toLowerCase()}`, hex, `SHA-1:${hex}`]) {
      expect(parseDigest(text)).to.eql({ algorithm: 'sha1', value: EMPTY_SHA1 });
    }
    for (const text of ['d41d8cd98f00b204e9800998ecf8427e', 'md5:2QOYZWMPACZAJ2MABGMOZ6CCPY======']) {
      expect(parseDigest(text)).to.eql({ algorithm: 'md5', value: '2QOYZWMPACZAJ2MABGMOZ6CCPY' });
    }
  });

  it('refuses a digest of the wrong length', () => {
    expect(() => parseDigest('sha1:ABC')).to.throw('is no digest');
  });
});
