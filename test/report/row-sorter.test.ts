import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { mostFirst, RowSorter } from '../../src/report/reports/row-sorter.js';
import { temporaryFolder } from '../support/contexts.js';

describe('RowSorter', () => {
  it('gives the same order however many files it needs', () => {
    const row = fc.tuple(fc.integer({ min: -10_000, max: 2 ** 40 }), fc.string());
    const property = fc.property(fc.array(row, { size: 'medium' }), fc.integer({ min: 1, max: 2000 }), (rows, size) => {
      const sorter = new RowSorter(temporaryFolder(), () => {}, size);
      for (const [count, text] of rows) sorter.add(mostFirst(count), text);
      const expected = rows.toSorted((a, b) => b[0] - a[0] || (a[1] < b[1] ? -1 : 1)).map(([, text]) => text);
      expect([...sorter.sorted()]).to.eql(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('keeps characters and rows whole across reads', () => {
    const folder = temporaryFolder();
    const sorter = new RowSorter(folder, () => {}, 50_000);
    const rows = ['a', 'b', 'c', 'd', 'e'].map((letter) => letter + '한😀'.repeat(15_000));
    for (const row of rows.toReversed()) sorter.add('', row);
    expect(readdirSync(folder)).to.have.length(2);
    expect([...sorter.sorted()]).to.eql(rows);
  });
});
