import { expect } from 'chai';
import { withEncodedQuery } from '../../src/crawl/index.js';

describe("a link's query in the page's charset", () => {
  const cases = [
    ['utf-8', '/日?q=日#日', '/日?q=日#日'],
    ['utf-16le', '?q=日', '?q=日'],
    ['gbk', '/日?q=日本#日', '/日?q=%C8%D5%B1%BE#日'],
    ['windows-1252', '?q=ø日😀', '?q=%F8%26%2326085%3B%26%23128512%3B'],
    ['x-mac-cyrillic', '?q=Яґ', '?q=%9F%B6'],
    ['iso-2022-jp', '?q=日本①&r=a', '?q=%1B%24%42%46%7C%4B%5C%2D%21%1B%28%42&r=a'],
    ['iso-2022-jp', '?q=日한本', '?q=%1B%24%42%46%7C%1B%28%42%26%2354620%3B%1B%24%42%4B%5C%1B%28%42'],
    ['iso-2022-jp', '?q=%1B%28%42%1B%24%42', '?q=%1B%28%42%1B%24%42'],
  ];
  for (const [encoding, link, sent] of cases)
    it(`is ${sent} for ${link} in ${encoding}`, () => expect(withEncodedQuery(link, encoding)).to.equal(sent));
});
