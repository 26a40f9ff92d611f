import { expect } from 'chai';
import { mergeCookies } from '../../src/browser/merge-cookies.js';

describe("a tab's cookies and the crawl's", () => {
  for (const [tab, crawl, merged] of [
    [undefined, undefined, undefined],
    ['a=1', undefined, 'a=1'],
    [undefined, 'a=1', 'a=1'],
    ['a=new', 'b=2; a=old; a=older', 'a=new; b=2'],
    ['a=1', 'my name="x\\"; a=2"; c=3', 'a=1; my name="x\\"; a=2"; c=3'],
  ])
    it(`merge ${tab} and ${crawl}`, () => expect(mergeCookies(tab, crawl)).to.equal(merged));
});
