import { expect } from 'chai';
import { combineSheets, configure, Sheet } from '../../src/container/index.js';
import { CrawlMetadata, CustomRobotsPolicy, ObeyRobotsPolicy, USER_AGENT_VERSION } from '../../src/crawl/index.js';

const metadataWith = (values) => configure(new CrawlMetadata(), { operatorContactUrl: 'https://me.test/', ...values });

function faults(metadata, hook) {
  const found = [];
  metadata[hook]((message, name) => found.push(`${name}: ${message}`));
  return found.join('\n');
}

describe('CrawlMetadata', () => {
  it('builds the user agent, under a sheet too', () => {
    const metadata = metadataWith({});
    const overlay = combineSheets([
      new Sheet()
        .put(metadata.userAgentTemplate, 'bot @OPERATOR_CONTACT_URL@')
        .put(metadata.operatorContactUrl, 'http://you.test/$&'),
    ]);
    expect(metadata.userAgentFor({ overlay })).to.equal('bot http://you.test/$&');
    expect(metadata.userAgentFor({})).to.equal(
      `Mozilla/5.0 (compatible; heritrix/${USER_AGENT_VERSION} +https://me.test/)`,
    );
  });

  it('tells a blank name from none in reports', () => {
    const names = [{}, { jobName: null }, { jobName: '' }, { jobName: 'news' }].map(
      (v) => metadataWith(v).reportedName,
    );
    expect(names).to.deep.equal(['null', 'null', '', 'news']);
  });

  it('refuses a launch that would not say who is crawling', () => {
    const before = (values) => faults(metadataWith(values), 'checkBeforeLaunch');
    expect(before({ operatorFrom: 'me@me.test' })).to.equal('');
    expect(faults(new CrawlMetadata(), 'checkBeforeLaunch')).to.match(/^operatorContactUrl: /);
    expect(before({ operatorContactUrl: '' })).to.match(/^operatorContactUrl: /);
    expect(before({ userAgentTemplate: 'bot' })).to.match(/^userAgentTemplate: /);
    expect(before({ operatorFrom: 'me' })).to.match(/^operatorFrom: /);
  });

  it('finds a policy of the job by its key or its bean name', () => {
    const mine = Object.assign(new CustomRobotsPolicy(), { beanName: 'mine' });
    for (const values of [{ availableRobotsPolicies: { mine } }, { declaredRobotsPolicies: [mine] }]) {
      const metadata = metadataWith({ robotsPolicyName: 'mine', ...values });
      expect(faults(metadata, 'validate')).to.equal('');
      expect(metadata.robotsPolicyFor({})).to.equal(mine);
    }
  });

  it('does not let a standard name be redefined', () => {
    const metadata = metadataWith({ availableRobotsPolicies: { obey: new CustomRobotsPolicy() } });
    expect(metadata.robotsPolicyFor({})).to.be.instanceOf(ObeyRobotsPolicy);
  });

  it('reports an unknown policy name, also in a sheet or a later change', () => {
    expect(faults(metadataWith({ robotsPolicyName: 'ignor' }), 'validate')).to.include('Did you mean ignore?');
    const metadata = metadataWith({});
    new Sheet().put(metadata.robotsPolicyName, 'whatever');
    expect(faults(metadata, 'validate')).to.include('"whatever" is not a robots policy');
    expect(() => new Sheet().put(metadata.robotsPolicyName, 'other')).to.throw('"other" is not a robots policy');
  });
});
