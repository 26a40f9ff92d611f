import { expect } from 'chai';
import fc from 'fast-check';
import {
  assignmentLevelOf,
  directivePrefix,
  domainPrefix,
  hostPrefix,
  isTopLevelDomain,
  SurtPrefixSet,
  toSurt,
} from '../../src/uri/index.js';

describe('SurtPrefixSet', () => {
  it('acts like a plain list of prefixes, before and after it is shared', () => {
    const word = fc.string({ unit: fc.constantFrom(...'ab,é'), minLength: 1, maxLength: 6 });
    const words = fc.array(word, { maxLength: 20 });
    fc.assert(
      fc.property(words, words, words, (early, late, questions) => {
        const original = new SurtPrefixSet();
        for (const prefix of early) original.add(prefix);
        const set = SurtPrefixSet.adopt(original.share());
        for (const prefix of late) set.add(prefix);
        const all = [...new Set([...early, ...late])].sort();
        for (const text of questions) {
          expect(set.containsPrefixOf(text)).to.equal(all.some((prefix) => text.startsWith(prefix)));
        }
        const shortest = all.filter((prefix) => !all.some((other) => other !== prefix && prefix.startsWith(other)));
        expect([...set]).to.deep.equal(shortest);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('takes many prefixes in any order, with questions in between', () => {
    const set = new SurtPrefixSet();
    const prefixes = Array.from({ length: 15_000 }, (_, index) => `http://(org,h${(index * 7919) % 15_013},)/`);
    prefixes.forEach((prefix, index) => {
      set.add(prefix);
      if (index % 5000 === 0) expect(set.containsPrefixOf(`${prefix}page`)).to.be.true;
    });
    expect(prefixes.every((prefix) => set.containsPrefixOf(prefix))).to.be.true;
    expect(set.containsPrefixOf('http://(org,h1,www,)/')).to.be.false;
    expect([...set]).to.deep.equal(prefixes.sort());
  });
});

describe('SURT prefixes', () => {
  it('keeps the case of a path on request', () => {
    expect(toSurt('http://www.a.org/Path', true)).to.equal('http://(org,a,www,)/Path');
  });

  it('takes a directive as a SURT if it has a bracket, and else as an address', () => {
    expect(['HTTPS://(org,A,', 'a.org', 'https://a.org/', 'a.org/b/c'].map(directivePrefix)).to.deep.equal([
      'https://(org,a,',
      'http://(org,a,',
      'http://(org,a,)/',
      'http://(org,a,)/b/',
    ]);
  });

  it('reshapes a prefix to its host or domain', () => {
    const prefixes = ['http://(org,a,www,)/b/', 'http://(org,a'];
    expect(prefixes.map(hostPrefix)).to.deep.equal(['http://(org,a,www,)', 'http://(org,a,)']);
    expect(prefixes.map(domainPrefix)).to.deep.equal(['http://(org,a,', 'http://(org,a']);
  });

  it('finds the registered domain', () => {
    const expected = {
      'org,example,www,#8080': 'org,example,',
      'uk,co,example,www,': 'uk,co,example,',
      'uk,co,': 'uk,co,',
      'jp,kobe,ward,site,www,': 'jp,kobe,ward,site,',
      'jp,kobe,city,www,': 'jp,kobe,city,',
      'test,site,www,': 'test,site,',
      '10.0.0.1': '10.0.0.1',
    };
    expect(Object.keys(expected).map(assignmentLevelOf)).to.deep.equal(Object.values(expected));
  });

  it('knows top-level domains', () => {
    expect(['COM', 'example.com'].map(isTopLevelDomain)).to.deep.equal([true, false]);
  });
});
