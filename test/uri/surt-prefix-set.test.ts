import { expect } from 'chai';
import fc from 'fast-check';
import {
  assignmentLevelOf,
  directivePrefix,
  domainPrefix,
  hostPrefix,
  isTopLevelDomain,
  PrefixPacker,
  SurtPrefixSet,
  toSurt,
} from '../../src/uri/index.js';

const hosts = (count, tag = 'h') =>
  Array.from({ length: count }, (_, index) => `http://(org,${tag}${(index * 7919) % 1_000_003},)/`);
const shortestOf = (all) =>
  [...new Set(all)].sort().filter((prefix) => !all.some((other) => other !== prefix && prefix.startsWith(other)));
const textOf = (set) => Array.from(set.textChunks(), String).join('');

function packed(prefixes, pause = async () => {}) {
  const packer = new PrefixPacker();
  for (const prefix of prefixes) packer.add(prefix);
  return packer.pack(pause);
}

describe('PrefixPacker', () => {
  it('pauses in a long list, but not in a short one', async () => {
    let pauses = 0;
    await packed(hosts(1000), async () => void pauses++);
    expect(pauses).to.equal(0);
    const prefixes = hosts(60_000);
    expect([...(await packed(prefixes, async () => void pauses++))]).to.deep.equal(prefixes.sort());
    expect(pauses).to.be.above(0);
  });
});

describe('SurtPrefixSet', () => {
  it('acts like a plain list of prefixes, however they are spread over runs', async () => {
    const word = fc.string({ unit: fc.constantFrom(...'abcd,é'), maxLength: 6, size: 'max' });
    const words = fc.array(
      word.filter((text) => text.length > 1),
      { maxLength: 40, size: 'max' },
    );
    const steps = fc.array(fc.tuple(fc.constantFrom('list', 'singles', 'shared singles'), words), { maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(steps, fc.array(word), async (additions, questions) => {
        let set = new SurtPrefixSet();
        for (const [kind, prefixes] of additions) {
          if (kind === 'list') set.addAll(await packed(prefixes));
          else for (const prefix of prefixes) set.add(prefix);
          if (kind === 'shared singles') set = SurtPrefixSet.adopt(set.share());
        }
        const all = additions.flatMap(([, prefixes]) => prefixes);
        for (const text of [...questions, ...all]) {
          expect(set.containsPrefixOf(text)).to.equal(all.some((prefix) => text.startsWith(prefix)));
        }
        expect([...set]).to.deep.equal(shortestOf(all));
        expect(textOf(set)).to.equal(
          shortestOf(all)
            .map((prefix) => `${prefix}\n`)
            .join(''),
        );
        expect(set.isEmpty).to.equal(all.length === 0);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('keeps few runs, and copies each prefix only a few times as it grows', () => {
    const set = new SurtPrefixSet();
    const everShared = new Set<SharedArrayBuffer>();
    const bytesOf = (blocks) => [...blocks].reduce((sum, block) => sum + block.byteLength, 0);
    hosts(50_000).forEach((prefix, index) => {
      set.add(prefix);
      if (index % 100 < 99) return;
      const blocks = set.share();
      expect(blocks.length).to.be.at.most(5);
      for (const block of blocks) everShared.add(block);
    });
    // Packing all of it each time would make this 250.
    expect(bytesOf(everShared) / bytesOf(set.share())).to.be.below(15);
  });

  it('leaves a copy as it was', () => {
    const set = new SurtPrefixSet();
    set.add('ab');
    const copy = set.copy();
    set.add('a');
    set.share();
    expect([[...copy], [...set]]).to.deep.equal([['ab'], ['a']]);
  });

  it('gives its text in chunks, even if a prefix is longer than one', async () => {
    const prefixes = [...hosts(30_000), `http://(org,h5,a,)/${'x'.repeat(300_000)}`];
    const set = new SurtPrefixSet();
    set.addAll(await packed(prefixes));
    expect([...set.textChunks()].length).to.be.above(2);
    expect(textOf(set)).to.equal(`${prefixes.sort().join('\n')}\n`);
  });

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
