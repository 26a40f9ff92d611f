import { expect } from 'chai';
import { configure } from '../../../src/container/index.js';
import { CrawlMetadata, ServerCache } from '../../../src/crawl/index.js';
import { CredentialStore } from '../../../src/fetch/credentials/credential-store.js';
import { PreconditionEnforcer } from '../../../src/fetch/preconditions/precondition-enforcer.js';
import { crawlUri, mainContext } from '../../support/contexts.js';

const ago = (seconds) => Date.now() - seconds * 1000;
const knownHost = (age = 0, ttl = 60) => ({ address: '192.0.2.1', lookedUpAt: ago(age), ttl });
const knownServer = (age = 0) => ({ robotsFetchedAt: ago(age), robotsValid: true, hasRobotsText: true });

/** Says what became of the URI: `go`, the prerequisite that it waits for, or its final status. */
async function outcome(url, { host = knownHost(), server = knownServer(), policy = 'obey', ...values } = {}) {
  const serverCache = new ServerCache();
  serverCache.startOnMain(mainContext());
  serverCache.robots.save('a.test', 'u*\nd/private\nd/robots');
  const metadata = configure(new CrawlMetadata(), { robotsPolicyName: policy });
  const uri = crawlUri(url);
  serverCache.snapshot(uri);
  if (url.includes('a.test')) Object.assign(uri.visit, { host, server });
  const step = await configure(new PreconditionEnforcer(), { serverCache, metadata, ...values }).process(uri);
  if (step !== 'finish') return ['go', ...uri.visit.annotations].join(' ');
  return uri.status === -50 ? String(uri.visit.prerequisite) : uri.status;
}

describe('PreconditionEnforcer', () => {
  const PAGE = 'http://a.test/page';
  const ROBOTS = 'http://a.test/robots.txt';
  const cases = [
    ['asks for a lookup first', PAGE, { host: {}, server: {} }, 'dns:a.test'],
    ['asks for robots.txt next', PAGE, { server: {} }, ROBOTS],
    ['lets an allowed page go', PAGE, {}, 'go'],
    ['lets a lookup go', 'dns:b.test', {}, 'go'],
    ['always lets robots.txt go', ROBOTS, {}, 'go'],
    ['needs no robots.txt for FTP', 'ftp://a.test/private', { server: {} }, 'go'],
    ['needs no lookup for an address', 'https://192.0.2.1:8443/a', {}, 'https://192.0.2.1:8443/robots.txt'],
    ['fails a URI without a server', 'mailto:me@b.test', {}, -7],
    ['fails after a failed lookup', PAGE, { host: { lookedUpAt: ago(0), ttl: 0 } }, -6],
    ['tries a failed lookup again in time', PAGE, { host: { lookedUpAt: ago(22_000), ttl: 0 } }, 'dns:a.test'],
    ['fails after a failed robots.txt', PAGE, { server: { robotsFetchedAt: ago(0), robotsValid: false } }, -61],
    ['refuses a forbidden page', 'http://a.test/private/1', {}, -9998],
    ['follows the robots policy', 'http://a.test/private/1', { policy: 'ignore' }, 'go'],
    [
      'only marks with calculateRobotsOnly',
      'http://a.test/private/1',
      { calculateRobotsOnly: true },
      'go robotExcluded',
    ],
    ['keeps an address beyond a short TTL', PAGE, { host: knownHost(20_000) }, 'go'],
    [
      'renews after ipValidityDurationSeconds',
      PAGE,
      { host: knownHost(200), ipValidityDurationSeconds: 100 },
      'dns:a.test',
    ],
    ['keeps an address for a long TTL', PAGE, { host: knownHost(200, 900), ipValidityDurationSeconds: 100 }, 'go'],
    ['keeps an address for ever', PAGE, { host: knownHost(1e6), ipValidityDurationSeconds: 0 }, 'go'],
    ['renews robots.txt after a day', PAGE, { server: knownServer(87_000) }, ROBOTS],
    [
      'renews after robotsValidityDurationSeconds',
      PAGE,
      { server: knownServer(9), robotsValidityDurationSeconds: 5 },
      ROBOTS,
    ],
    ['keeps robots.txt for ever', PAGE, { server: knownServer(1e6), robotsValidityDurationSeconds: 0 }, 'go'],
  ];
  for (const [title, url, options, expected] of cases) {
    it(title, async () => expect(await outcome(url, options)).to.equal(expected));
  }

  it('waits for a login, except with robots.txt', async () => {
    const store = Object.assign(new CredentialStore(), { deferForLogin: (uri) => !!uri.requirePrerequisite('/login') });
    expect(await outcome(PAGE, { credentialStore: store })).to.equal('http://a.test/login');
    expect(await outcome(PAGE, { jobCredentialStore: store })).to.equal('http://a.test/login');
    expect(await outcome(ROBOTS, { credentialStore: store })).to.equal('go');
  });
});
