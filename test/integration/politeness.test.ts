import { expect } from 'chai';
import { links, makeJob, sheet, startSite, startTreeSite, until } from './support/index.js';

/** Clocks are read in whole milliseconds, on both sides. */
const ROUNDING_MS = 2;

/** The pauses that the server saw between a reply and the next request, by the path that they followed. */
function restsOf(site, host) {
  const seen = site.requests.filter((request) => request.host === host);
  return seen.slice(1).map((next, at) => ({ after: seen[at].path, ms: next.arrivedAt - seen[at].answeredAt }));
}

function expectRests(rests, count, leastMs) {
  expect(rests).to.have.length(count);
  for (const { after, ms } of rests) expect(ms, `the rest after ${after}`).to.be.at.least(leastMs - ROUNDING_MS);
}

describe('politeness, as a server sees it', () => {
  it('rests by minDelayMs, delayFactor, maxDelayMs and Crawl-delay, with sheets for each host', async () => {
    const crawlDelays = { 'asks.test': 0.4, 'greedy.test': 3600 };
    const site = await startSite(({ host, path }) => {
      if (path === '/robots.txt' && crawlDelays[host]) return `User-agent: *\nCrawl-delay: ${crawlDelays[host]}\n`;
      return { body: links('/a'), delayMs: ['slow.test', 'capped.test'].includes(host) ? 100 : 0 };
    });
    const job = await makeJob({
      seeds: ['quick', 'slow', 'capped', 'asks', 'greedy'].map((name) => site.url('/', `${name}.test`)),
      settings: { 'disposition.minDelayMs': 150, 'disposition.respectCrawlDelayUpToSeconds': 1 },
      beans:
        sheet('slow', '.*slow.*', { 'disposition.delayFactor': 4 }) +
        // Without their upper limits, capped.test and greedy.test would outlast the test.
        sheet('capped', '.*capped.*', { 'disposition.delayFactor': 1e6, 'disposition.maxDelayMs': 500 }),
    });
    await job.crawl();

    expectRests(restsOf(site, 'quick.test'), 3, 150);
    expectRests(restsOf(site, 'slow.test'), 3, 4 * 99);
    expectRests(restsOf(site, 'capped.test'), 3, 500);
    expectRests(restsOf(site, 'asks.test'), 3, 400);
    expectRests(restsOf(site, 'greedy.test'), 3, 1000);
  });

  it('holds a host to maxPerHostBandwidthUsageKbSec', async () => {
    const site = await startSite(({ path }) => (path === '/' ? links('/1', '/2', '/3', '/4') : ' '.repeat(30_720)));
    const job = await makeJob({ seeds: [site.url()], settings: { 'disposition.maxPerHostBandwidthUsageKbSec': 100 } });
    await job.crawl();

    // A reply is paid for after the next one, as in Heritrix.
    const [first, , third] = site.requests.filter(({ path }) => /\d/.test(path));
    expect(third.arrivedAt - first.answeredAt).to.be.at.least(300 - ROUNDING_MS);
  });

  it('asks a host for one thing at a time, and several hosts at once', async () => {
    const site = await startTreeSite(12, 30);
    const hosts = ['a.test', 'b.test', 'c.test', 'd.test'];
    await (await makeJob({ seeds: hosts.map((host) => site.url('/', host)) })).crawl();

    for (const host of hosts) expectRests(restsOf(site, host), 14, ROUNDING_MS);
    expect(site.requests.some((next, at) => next.arrivedAt < site.requests[at - 1]?.answeredAt)).to.equal(true);
  });

  it('has no more requests open than maxToeThreads', async () => {
    const site = await startTreeSite(3, 20);
    const seeds = ['a.test', 'b.test', 'c.test'].map((host) => site.url('/', host));
    await (await makeJob({ seeds, settings: { 'crawlController.maxToeThreads': 1 } })).crawl();

    expect(site.requests).to.have.length(18);
    expect(site.requests.filter((next, at) => next.arrivedAt < site.requests[at - 1]?.answeredAt)).to.deep.equal([]);
  });

  it('rests after a request that a killed process made but never committed', async () => {
    const site = await startSite({ '/robots.txt': 'User-agent: *\nCrawl-delay: 2\n', '/': 'the end' });
    const job = await makeJob({ seeds: [site.url()], settings: { 'extractorHttp.enabled': false } });
    const run = job.start();
    await until(() => site.paths().length > 0);
    await run.kill();
    await job.crawl();

    expect(site.paths()).to.contain('/');
    expectRests(restsOf(site, 'site.test'), site.requests.length - 1, 2000);
  });
});
