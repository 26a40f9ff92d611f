import { expect } from 'chai';
import fc from 'fast-check';
import { inShares } from '../../src/cluster/in-shares.js';

/** Offsets may have gaps, also at a page's end. */
function pageOf(steps, partition) {
  let offset = 0;
  const records = steps.map((step) => ({ offset: (offset += step), value: `${partition} ${offset}` }));
  return { topic: 'uris', partition, records, next: offset + 2, end: offset + 2 };
}

const situations = fc.tuple(
  fc.array(fc.array(fc.integer({ min: 1, max: 3 }))).map((lists) => lists.map(pageOf)),
  fc.integer({ min: 1, max: 12 }),
);

describe('the shares of a read from Kafka', () => {
  it('hold each record once and in order, and are full but for the last', () => {
    fc.assert(
      fc.property(situations, ([pages, size]) => {
        const shares = Array.from(inShares(pages, size), (share) => share.flatMap(({ records }) => records));
        expect(shares.flat()).to.eql(pages.flatMap(({ records }) => records));
        expect(shares.pop().length).to.be.at.most(size);
        expect(shares.filter(({ length }) => length !== size)).to.eql([]);
      }),
    );
  });

  it('each say where to read on, so that a stop between two of them loses nothing', () => {
    fc.assert(
      fc.property(situations, ([pages, size]) => {
        const parts = [...inShares(pages, size)].flat();
        for (const { partition, records, next, end } of pages) {
          const own = parts.filter((part) => part.partition === partition);
          expect(own.pop().next).to.equal(next);
          const taken = [];
          for (const part of own) {
            taken.push(...part.records);
            expect(taken).to.eql(records.filter(({ offset }) => offset < part.next));
            expect(part.next).to.be.below(end);
          }
        }
      }),
    );
  });
});
