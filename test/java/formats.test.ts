import { expect } from 'chai';
import fc from 'fast-check';
import * as java from '../../src/java/index.js';

describe("Java's small formats", () => {
  it('trims control characters but no wide spaces', () => {
    expect(java.javaTrim('\0\t \xa0a b\r\n')).to.equal('\xa0a b');
  });

  it('hashes strings', () => {
    expect(['', 'hello', 'polygenelubricants'].map(java.javaStringHash)).to.deep.equal([0, 99162322, -(2 ** 31)]);
  });

  it('writes the base 32 of RFC 4648 without padding', () => {
    const texts = ['', 'f', 'foo', 'fooba', 'foobar'];
    expect(texts.map((text) => java.base32(Buffer.from(text)))).to.deep.equal([
      '',
      'MY',
      'MZXW6',
      'MZXW6YTB',
      'MZXW6YTBOI',
    ]);
  });

  it('knows digest names', () => {
    const names = ['sha1', 'SHA-1', 'SHA', 'MD5', 'SHA-256', 'SHA-512/256', 'crc32'];
    expect(names.map(java.digestAlgorithmOf)).to.deep.equal([
      'sha1',
      'sha1',
      'sha1',
      'md5',
      'sha256',
      'sha512-256',
      undefined,
    ]);
  });

  it('writes times in UTC, in any order', () => {
    const time = Date.UTC(2024, 0, 31, 23, 59, 59, 7);
    expect(java.timestamp17(time)).to.equal('20240131235959007');
    expect(java.timestamp14(time + 1000)).to.equal('20240201000000');
    expect(java.isoMillis(time)).to.equal('2024-01-31T23:59:59.007Z');
    expect(java.isoSeconds(0)).to.equal('1970-01-01T00:00:00Z');
  });

  it('writes sizes as Heritrix does', () => {
    expect([0, 867, 1000, 8448, 11913, 5 * 2 ** 30].map(java.formatBytes)).to.deep.equal([
      '0 B',
      '867 B',
      '1,000 B',
      '8.2 KiB',
      '12 KiB',
      '5.0 GiB',
    ]);
  });
});

describe('serialized objects', () => {
  const scalar = fc.oneof(fc.string({ unit: 'binary' }), fc.integer(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n));
  const map = fc.array(fc.tuple(fc.string(), scalar)).map((entries) => new Map(entries));

  it('reads what it writes', () => {
    const values = fc.oneof(
      map,
      fc.array(fc.option(map)),
      fc.array(scalar).map((items) => new Set(items)),
    );
    fc.assert(
      fc.property(values, (value) => void expect(java.deserialize(java.serialize(value))).to.deep.equal(value)),
      { seed: 17 },
    );
    expect(java.deserialize(java.serialize('é'.repeat(40_000)))).to.have.length(40_000);
  });

  it('refuses data that is cut short, foreign or too deep', () => {
    const bytes = java.serialize(new Map([['a', [1n]]]));
    for (let end = 4; end < bytes.length; end++)
      expect(() => java.deserialize(bytes.subarray(0, end))).to.throw('cut short');
    expect(() => java.deserialize(Buffer.from('plain text'))).to.throw('not Java-serialized');
    const deep = Array.from({ length: 200 }).reduce((inner) => [inner], null);
    expect(() => java.deserialize(java.serialize(deep))).to.throw('too deeply');
  });
});
