import { expect } from 'chai';
import { configure } from '../../../src/container/index.js';
import {
  CrawlMetadata,
  CustomRobotsPolicy,
  FirstNamedRobotsPolicy,
  MostFavoredRobotsPolicy,
  RobotsTxt,
} from '../../../src/crawl/index.js';
import { crawlUri } from '../../support/contexts.js';

const SITE =
  'User-agent: shy\nDisallow: /\n\nUser-agent: liked\nDisallow: /secret\n\nUser-agent: *\nDisallow: /p\nDisallow: /s';
const metadata = configure(new CrawlMetadata(), { userAgentTemplate: 'own' });

/** Whether the path is allowed, and the user agent that would be sent. */
function verdict(policy, path, text = SITE) {
  const uri = crawlUri(`http://a.test${path}`);
  return [policy.allows('own', uri, RobotsTxt.parse(text)), metadata.userAgentFor(uri)];
}

describe('robots policies', () => {
  for (const [name, allowed, nofollow] of [
    ['obey', false, true],
    ['classic', false, true],
    ['robotsTxtOnly', false, false],
    ['ignore', true, false],
  ]) {
    it(`knows the standard name ${name}`, () => {
      const policy = configure(new CrawlMetadata(), { robotsPolicyName: name }).robotsPolicyFor({});
      expect([verdict(policy, '/page')[0], policy.obeysMetaNofollow]).to.eql([allowed, nofollow]);
    });
  }

  it('matches the decoded path and query', () => {
    const obey = metadata.robotsPolicyFor({});
    expect(verdict(obey, '/%C3%A9?a=b', 'User-agent: *\nDisallow: /é?a')[0]).to.equal(false);
    expect(verdict(obey, '/%C3%A9', 'User-agent: *\nDisallow: /%C3%A9')[0]).to.equal(true);
  });

  it("follows custom rules instead of the site's", () => {
    const policy = configure(new CustomRobotsPolicy(), { customRobots: 'User-agent: *\nDisallow: /mine' });
    expect([verdict(policy, '/page')[0], verdict(policy, '/mine')[0]]).to.eql([true, false]);
  });

  it('follows the first named user agent, for better or worse', () => {
    const first = (...candidateUserAgents) => configure(new FirstNamedRobotsPolicy(), { candidateUserAgents });
    expect(verdict(first('nobody', 'liked', 'shy'), '/page')).to.eql([true, 'liked']);
    expect(verdict(first('shy', 'liked'), '/')).to.eql([false, 'shy']);
    expect(verdict(first('nobody'), '/page')).to.eql([false, 'own']);
    expect(verdict(first('liked'), '/', `${SITE}\nUser-agent: own\nDisallow: /`)).to.eql([false, 'own']);
  });

  it('follows the most favored user agent', () => {
    const policy = configure(new MostFavoredRobotsPolicy(), { candidateUserAgents: ['shy', 'liked'] });
    expect(verdict(policy, '/')).to.eql([true, 'own']);
    expect(verdict(policy, '/page')).to.eql([true, 'liked']);
    expect(verdict(policy, '/secret')).to.eql([false, 'own']);
  });

  for (const Policy of [FirstNamedRobotsPolicy, MostFavoredRobotsPolicy]) {
    it(`keeps the crawl's user agent without shouldMasquerade in ${Policy.name}`, () => {
      const policy = configure(new Policy(), { candidateUserAgents: ['liked'], shouldMasquerade: false });
      expect(verdict(policy, '/page')).to.eql([true, 'own']);
    });
  }

  for (const Policy of [CustomRobotsPolicy, FirstNamedRobotsPolicy, MostFavoredRobotsPolicy]) {
    it(`has obeyMetaRobotsNofollow in ${Policy.name}`, () => {
      expect(new Policy().obeysMetaNofollow).to.equal(true);
      expect(configure(new Policy(), { obeyMetaRobotsNofollow: false }).obeysMetaNofollow).to.equal(false);
    });
  }
});
