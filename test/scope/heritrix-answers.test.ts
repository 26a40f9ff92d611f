import { expect } from 'chai';
import { CrawlUri } from '../../src/crawl/index.js';
import { answerOf, beanFrom } from './answer-of.js';
import { link } from './builders.js';
import fixture from './fixtures/heritrix-answers.json' with { type: 'json' };

const cases = fixture.cases.map((line) => {
  const [address, hopPath, via, ...answers] = line.split(' ');
  const { uri, via: viaUri } = link(address, '', via === '-' ? undefined : via);
  return { uri, hopPath: hopPath.replace('-', ''), via: viaUri, answers };
});

// All beans share each address, so one bean's remembered answer would show in another's.
describe('the answers of Heritrix', () => {
  fixture.beans.forEach((description, column) => {
    it(description, () => {
      const bean = beanFrom(description);
      for (const { uri, hopPath, via, answers } of cases) {
        expect(answerOf(bean, new CrawlUri(uri, hopPath, via)), `${uri} ${hopPath}`).to.equal(answers[column]);
      }
    });
  });
});
