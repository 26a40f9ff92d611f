import { expect } from 'chai';
import { readCases } from '../support/read-cases.js';
import { runCase } from './run-case.js';
import { runChain } from './run-chain.js';

const casesOf = (name) => readCases(new URL(`fixtures/${name}.jsonl`, import.meta.url));

describe('extractors, against the answers of Heritrix 3.13.0', () => {
  for (const kind of ['html', 'css', 'script', 'http', 'robots', 'sitemap', 'swf']) {
    it(`agree on generated ${kind} cases`, () => {
      for (const { given, heritrix } of casesOf(kind)) {
        expect(runCase(given), JSON.stringify(given)).to.deep.equal(heritrix);
      }
    });
  }

  const pairs = casesOf('settings');
  for (let at = 0; at < pairs.length; at += 2) {
    const [byDefault, changed] = pairs.slice(at, at + 2);
    it(`agree on the effect of ${changed.given.name}`, () => {
      expect(changed.heritrix).not.to.deep.equal(byDefault.heritrix);
      expect(runCase(byDefault.given)).to.deep.equal(byDefault.heritrix);
      expect(runCase(changed.given)).to.deep.equal(changed.heritrix);
    });
  }

  for (const { given, heritrix } of casesOf('optional')) {
    it(`agree on ${given.name}`, async () => {
      expect(await runChain(given)).to.deep.equal(heritrix);
    }).timeout(60_000);
  }
});
