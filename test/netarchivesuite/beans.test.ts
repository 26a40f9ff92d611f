import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { beanXml, load } from '../engine/profile-job.js';
import { crawlUri, fetchedUri, mainContext } from '../support/contexts.js';

const PACKAGE = 'dk.netarkivet.harvester.harvesting.';

async function wired(name, properties = {}, seeds = '') {
  const beans = beanXml('it', PACKAGE + name, properties).replace('<bean', '$& autowire-candidate="false"');
  const { bean } = await load({ beans, files: { 'seeds.txt': seeds }, set: { 'seeds.sourceTagSeeds': 'true' } });
  return bean;
}

async function prefixes(name, seeds) {
  const bean = await wired(name, { surtsDumpFile: '' }, seeds);
  await bean('it').startOnMain(mainContext());
  await bean('seeds').widenScope(bean('seeds').source);
  return [...bean('it').prefixes];
}

/** A DNS lookup is always the prerequisite of a page on that host. */
const queued = (url) => (url.startsWith('dns:') ? crawlUri(url, 'P', `http://${url.slice(4)}/`) : crawlUri(url));

async function linksOf(extractor, page) {
  await extractor.process(page);
  return page.visit.outlinks.all.map(({ uri }) => uri.href);
}

describe('the module for NetarchiveSuite', function () {
  this.timeout(20_000);

  it('queues by registered domain', async () => {
    const policy = (await wired('DomainnameQueueAssignmentPolicy'))('it');
    const urls = ['https://a.b.example.dk/', 'http://www.example.co.uk:81/', 'dns:www.example.dk', 'http://10.0.0.1/'];
    expect(urls.map((url) => policy.queueKeyOf(queued(url)))).to.eql([
      'example.dk',
      'example.co.uk',
      'example.dk',
      '10.0.0.1',
    ]);
  });

  it("queues by the seed's domain, DNS too unless told otherwise", async () => {
    const policy = (await wired('SeedUriDomainnameQueueAssignmentPolicy'))('it');
    const keyOf = (url) => policy.queueKeyOf(Object.assign(queued(url), { sourceTag: 'www.seed.dk/a' }));
    expect(['http://cdn.other.com/', 'dns:cdn.other.com'].map(keyOf)).to.eql(['seed.dk', 'seed.dk']);
    configure(policy, { treatDnsLikeHttp: false });
    expect(keyOf('dns:cdn.other.com')).to.equal('other.com');
  });

  it("widens the scope to a seed's domain", async () => {
    expect(await prefixes('OnNSDomainsDecideRule', 'http://a.b.example.dk/c/')).to.eql(['http://(dk,example,']);
  });

  it('gives a seed its twin with or without www', async () => {
    expect(
      await prefixes('NASSurtPrefixedDecideRule', 'http://www.a.dk/x/\nhttp://b.dk/\nhttp://c.dk'),
    ).to.have.members([
      'http://(dk,a,)/x/',
      'http://(dk,a,www,)/x/',
      'http://(dk,b,)/',
      'http://(dk,b,www,)/',
      'http://(dk,c,',
    ]);
  });

  it('follows an OAI list until its token is empty', async () => {
    const extractor = (await wired('extractor.ExtractorOAI'))('it');
    const part = (token) =>
      fetchedUri('http://a.dk/oai?verb=ListRecords&set=x', `<resumptionToken cursor="0">${token}</resumptionToken>`, {
        type: 'text/xml',
      });
    expect(await linksOf(extractor, part('a#1'))).to.eql(['http://a.dk/oai?verb=ListRecords&resumptionToken=a%231']);
    expect(String(await linksOf(extractor, part('<![CDATA[b]]>')))).to.match(/resumptionToken=b$/);
    expect(await linksOf(extractor, part(''))).to.eql([]);
  });

  it("drops the false guesses among a script's strings", async () => {
    const rejectRelativeMatchingRegexList = '<list><value>text/.*</value></list>';
    const extractor = (await wired('extractor.IcelandicExtractorJS', { rejectRelativeMatchingRegexList }))('it');
    const script = fetchedUri('http://a.dk/s.js', 'f("a/b.html", "me@a.dk", "text/css")', { type: 'text/javascript' });
    expect(await linksOf(extractor, script)).to.eql(['http://a.dk/a/b.html']);
  });

  it('applies quotas to pages, and not to prerequisites', async () => {
    const quotas = (await wired('PrerequisiteIgnoringQuotaEnforcer'))('it');
    const robots = Object.assign(crawlUri('http://a.dk/robots.txt', 'P'), { isPrerequisite: true });
    expect([crawlUri('http://a.dk/'), robots].map((uri) => quotas.appliesTo(uri))).to.eql([true, false]);
  });
});
