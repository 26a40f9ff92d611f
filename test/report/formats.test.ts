import { expect } from 'chai';
import { formatBytes, formatDecimal, formatDuration } from '../../src/report/index.js';
import { mimeTypeOf } from '../../src/report/mime-type.js';

// The expected texts are those of Heritrix's own helpers.
describe('report formats', () => {
  it('shows decimals', () => {
    const values = [0, 0.125, 0.375, 0.005, 1.005, 2.5, 5.2083, 999.999, 1234567.891, Infinity, NaN];
    expect(values.map((value) => formatDecimal(value, 2)).join(' ')).to.equal(
      '0 0.12 0.38 0.01 1 2.5 5.21 1,000 1,234,567.89 ∞ NaN',
    );
  });

  it('shows sizes', () => {
    const sizes = [-1, 761, 1023, 1024, 1280, 1792, 10239, 10752, 11776, 1048575, 5368709120, 2 ** 52];
    expect(sizes.map(formatBytes).join('|')).to.equal(
      '0 B|761 B|1,023 B|1.0 KiB|1.2 KiB|1.8 KiB|10.0 KiB|10 KiB|12 KiB|1,024 KiB|5.0 GiB|4,096 TiB',
    );
  });

  it('shows durations', () => {
    expect([0, 1922, 60000, 3602030, 90061001, 8640000000].map(formatDuration).join(' ')).to.equal(
      '0ms 1s922ms 1m 1h2s30ms 1d1h1m1s1ms 100d',
    );
  });

  it('cuts a content type', () => {
    const types = ['Text/HTML; charset=x', 'a/b,c/d', 'a/b c', '', ' a/b', ';x', 'a/b; name=\x85'];
    expect(types.map(mimeTypeOf).join(' ')).to.equal('Text/HTML a/b a/b no-type no-type no-type no-type');
  });

  it('bounds a made-up type', () => {
    expect(mimeTypeOf('x'.repeat(50_000))).to.have.length(1024);
  });
});
