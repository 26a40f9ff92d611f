import { expect } from 'chai';
import { robotsDirectives } from '../../../src/crawl/robots/robots-directives.js';
import { StandardRobotsTxt } from '../../../src/crawl/robots/standard-robots-txt.js';
import { Uri } from '../../../src/uri/index.js';

describe('robots.txt by RFC 9309', () => {
  for (const [rule, blocked, allowed] of [
    ['/%2A', ['/*', '/%2a'], ['/', '/a']],
    ['/p-%24', ['/p-$', '/p-$x'], ['/p-']],
    ['/*%3F', ['/a%3fb'], ['/q?x=1']],
    ['/*?', ['/q?x=1'], ['/a%3Fb']],
    ['/ツ', ['/%E3%83%84'], ['/%E3%83%85']],
    ['/%62ar$', ['/bar'], ['/bar/']],
    ['/%E9', ['/%e9'], ['/%E8']],
    ['/*%2F', ['/a%2fb', '/?u=a%2Fb'], ['/a/b']],
    ['/*%2B', ['/c%2B'], ['/c++']],
    ['/*%26', ['/?a=%26'], ['/?a&b']],
    ['/a+b', ['/a+b'], ['/a%20b']],
    ['/?u=https://a', ['/?u=https%3A%2F%2Fa'], ['/?u=b']],
  ]) {
    it(`reads the escapes of ${rule}`, () => {
      const group = new StandardRobotsTxt(robotsDirectives(`User-agent: *\nDisallow: ${rule}`)).groupFor('a');
      const passing = [...blocked, ...allowed].filter((path) => group.allowsUri(Uri.parse(`http://a.test${path}`)));
      expect(passing).to.eql(allowed);
    });
  }
});
