import { expect } from 'chai';
import { mayLogIn } from '../../src/browser/may-log-in.js';

describe("the crawl's login", () => {
  for (const [target, sources, isGiven] of [
    ['site.org', ['http://site.org:8080/a', undefined], true],
    ['localhost', ['http://localhost/'], true],
    ['api.site.org', ['https://www.site.org/', 'https://site.org'], true],
    ['site.org', ['https://www.site.org/'], true],
    ['site.org', ['https://guest.site.org/'], false],
    ['one.site.org', ['https://other.site.org/'], false],
    ['othersite.org', ['https://site.org/'], false],
    ['site.org', ['https://site.org/', 'https://frame.org'], false],
    ['site.org', ['https://site.org/', 'null'], false],
    ['site.org', ['https://www.org/'], false],
    ['site.co.uk', ['https://www.co.uk/'], false],
  ])
    it(`${isGiven ? 'goes' : 'does not go'} to ${target} from ${sources}`, () =>
      expect(mayLogIn(target, sources)).to.equal(isGiven));
});
