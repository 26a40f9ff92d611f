import { expect } from 'chai';
import fc from 'fast-check';
import { domainOfQueue, partitionOfDomain } from '../../src/cluster/partition-key.js';
import { shareOut, type Claim } from '../../src/cluster/share-out.js';

describe('the partition of a queue', () => {
  it('goes by the registered domain, under every policy that names queues after hosts', () => {
    const keys = ['uk,co,example,', 'uk,co,example,www,#8080', 'uk,co,example,a,b,+3', 'www.example.co.uk#443'];
    expect(keys.map(domainOfQueue)).to.deep.equal(keys.map(() => 'uk,co,example,'));
    expect(['10.0.0.1#8080', '10.0.0.2'].map(domainOfQueue)).to.deep.equal(['10.0.0.1', '10.0.0.2']);
  });

  it('is part of the stored format', () => {
    // The check value of CRC-32.
    expect(partitionOfDomain('123456789', 1000)).to.equal(0xcbf43926 % 1000);
  });
});

describe('sharing out partitions', () => {
  /** For each partition the member that holds it. A number beyond the members is nobody. */
  const situations = fc.tuple(fc.integer({ min: 1, max: 7 }), fc.array(fc.nat(9), { minLength: 1, maxLength: 40 }));

  it('never gives away what another holds, and is even after the holders have let go', () => {
    fc.assert(
      fc.property(situations, ([members, holders]) => {
        const partitions = [...holders.keys()];
        const claims = new Map<string, Claim>();
        for (let member = 0; member < members; member++)
          claims.set(String(member), { holds: partitions.filter((at) => holders[at] === member), knows: [] });
        const first = shareOut(claims, holders.length);
        for (const [member, share] of first) {
          expect(share.filter((at) => holders[at] < members && holders[at] !== Number(member))).to.deep.equal([]);
        }

        const later = new Map(Array.from(first, ([member, holds]) => [member, { holds, knows: [] }]));
        const second = shareOut(later, holders.length);
        expect([...second.values()].flat()).to.have.members(partitions);
        const sizes = Array.from(second.values(), (share) => share.length);
        expect(Math.max(...sizes) - Math.min(...sizes)).to.be.at.most(1);
      }),
    );
  });

  it('gives a node that is back what its store knows', () => {
    const claims = new Map([
      ['a', { holds: [], knows: [] }],
      ['b', { holds: [], knows: [0, 2] }],
    ]);
    expect(Object.fromEntries(shareOut(claims, 4))).to.deep.equal({ a: [1, 3], b: [0, 2] });
  });
});
