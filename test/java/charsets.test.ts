import { expect } from 'chai';
import catalogue from '../../src/java/charsets.json' with { type: 'json' };
import { findCharset, LATIN1, UTF8 } from '../../src/java/index.js';
import recorded from './fixtures/charsets.json' with { type: 'json' };

describe('findCharset', () => {
  for (const { charset, hex, text } of recorded.cases) {
    it(`decodes ${hex} in ${charset} as Java does`, () => {
      expect(findCharset(charset).decode(Buffer.from(hex, 'hex'))).to.equal(text);
    });
  }

  it("knows Java's aliases and no others", () => {
    const labels = ['ks_c_5601-1987', 'SJIS', 'cp1251', 'ms949', 'utf_8', ' utf-8', 'x-user-defined', 'constructor'];
    const names = ['EUC-KR', 'Shift_JIS', 'windows-1251', 'x-windows-949', undefined, undefined, undefined, undefined];
    expect(labels.map((label) => findCharset(label)?.name)).to.deep.equal(names);
    expect(findCharset('Latin1')).to.equal(LATIN1);
    expect(findCharset('utf8')).to.equal(UTF8);
  });

  it('encodes what a charset lacks as one question mark', () => {
    const hex = (label, text) => findCharset(label).encode(text).toString('hex');
    expect(hex('EUC-KR', '한똠😀a')).to.equal('c7d13f3f61');
    expect(hex('latin1', 'é😀')).to.equal('e93f');
    expect(hex('UTF-8', '\ud800')).to.equal('3f');
    expect(hex('UTF-16', 'A')).to.equal('feff0041');
    expect(hex('ISO-2022-JP', '日A')).to.equal('1b2442467c1b284241');
  });

  it('encodes the JIS characters that browsers read otherwise', () => {
    expect(findCharset('EUC-JP').encode('〜−é?').toString('hex')).to.equal('a1c1a1dd8fabb13f');
    expect(findCharset('ISO-2022-JP').encode('〜−').toString('hex')).to.equal('1b24422141215d1b2842');
  });

  it('says where ASCII bytes can be trusted', () => {
    const labels = ['EUC-KR', 'GB2312', 'windows-1252', 'EUC-JP', 'Shift_JIS', 'GBK', 'ms949', 'UTF-16', 'ISO-2022-JP'];
    expect(labels.filter((label) => findCharset(label).asciiCompatible)).to.deep.equal(labels.slice(0, 3));
  });

  it('can use every charset that it lists', function () {
    this.timeout(20_000);
    for (const name of Object.keys(catalogue.charsets)) {
      expect(findCharset(name).decode(findCharset(name).encode('abc')), name).to.equal('abc');
    }
  });
});
