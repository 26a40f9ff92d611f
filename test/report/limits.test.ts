import { expect } from 'chai';
import { configure, Sheet } from '../../src/container/index.js';
import { Status, Tally } from '../../src/crawl/index.js';
import { HostQuotaEnforcer } from '../../src/report/limits/host-quota-enforcer.js';
import { LowDiskPauseProcessor } from '../../src/report/limits/low-disk-pause-processor.js';
import { QuotaEnforcer } from '../../src/report/limits/quota-enforcer.js';
import { RuntimeLimitEnforcer } from '../../src/report/limits/runtime-limit-enforcer.js';
import { SourceQuotaEnforcer } from '../../src/report/limits/source-quota-enforcer.js';
import { XmlCrawlSummaryReport } from '../../src/report/reports/xml-crawl-summary-report.js';
import { crawlUri, mainContext, temporaryFolder, workerContext } from '../support/contexts.js';
import { reply, stoppedClock, trackedCrawl } from './tracked-crawl.js';

const kib = (url, fields = {}) => reply(url, { visit: { contentSize: 1024 }, ...fields });

/** What the processor does to a new URI: nothing, or its status and annotations. */
function verdict(processor, url, fields = {}) {
  const uri = Object.assign(crawlUri(url), fields);
  if (processor.process(uri) !== 'finish') return 'passes';
  return `${uri.visit.retireQueue ? 'retires' : uri.status} ${uri.visit.annotations}`;
}

describe('QuotaEnforcer', () => {
  function enforcing(settings) {
    const { statistics, frontier, finish } = trackedCrawl();
    const queue = new Tally();
    frontier.queueTally = (key) => (key === 'shared' ? queue : undefined);
    const enforcer = configure(new QuotaEnforcer(), {
      serverCache: statistics.serverCache.value,
      frontier,
      ...settings,
    });
    const fetch = () => {
      finish(kib('http://a.test/'));
      queue.count(kib('http://a.test/'), 'succeeded');
    };
    return { enforcer, fetch, finish };
  }

  it('takes the later of two settings that share a value', () => {
    for (const names of [
      ['groupMaxNovelUrls', 'serverMaxNovelUrls'],
      ['serverMaxNovelUrls', 'groupMaxNovelUrls'],
    ]) {
      const { enforcer, fetch } = enforcing({ [names[0]]: 1, [names[1]]: 2 });
      fetch();
      expect([verdict(enforcer, 'http://a.test/x'), ...names.map((name) => enforcer[name].raw)]).to.eql([
        'passes',
        2,
        2,
      ]);
    }
  });

  const others = {
    server: ['http://a.test/x', ''],
    host: ['http://a.test:8080/', ''],
    group: ['http://b.test/', 'shared'],
  };
  for (const [group, [url, queueKey]] of Object.entries(others)) {
    for (const measure of ['FetchSuccesses', 'SuccessKb', 'FetchResponses', 'AllKb', 'NovelKb', 'NovelUrls']) {
      const name = `${group}Max${measure}`;
      it(`retires a queue at ${name}`, () => {
        const { enforcer, fetch } = enforcing({ [name]: 2 });
        fetch();
        expect(verdict(enforcer, url, { queueKey })).to.equal('passes');
        fetch();
        expect(verdict(enforcer, url, { queueKey })).to.equal(`retires Q:${name.replace('groupMaxN', 'serverMaxN')}`);
        expect(verdict(enforcer, group === 'server' ? others.host[0] : 'http://c.test/')).to.equal('passes');
      });
    }
  }

  it('counts all lookups as one host, and says once that this stops them', () => {
    const { enforcer, fetch, finish } = enforcing({ hostMaxFetchSuccesses: 2 });
    const worker = workerContext();
    enforcer.startOnWorker(worker);
    for (const host of ['a.test', 'b.test']) {
      finish(kib(`dns:${host}`));
      fetch();
    }
    const retires = 'retires Q:hostMaxFetchSuccesses';
    expect(verdict(enforcer, 'http://a.test/')).to.equal(retires);
    expect(worker.logged).to.eql([]);
    expect(['dns:c.test', 'dns:d.test'].map((url) => verdict(enforcer, url))).to.eql([retires, retires]);
    expect(worker.logged).to.have.length(1);
    expect(worker.logged[0]).to.match(
      /^WARNING hostMaxFetchSuccesses has stopped dns:c.test\..* serverMaxFetchSuccesses would/,
    );
  });

  it('fails the URI without forceRetire, and follows a sheet', () => {
    const { enforcer } = enforcing({ forceRetire: false });
    const overlay = Sheet.combine([new Sheet().put(enforcer.hostMaxAllKb, 0)]);
    expect(verdict(enforcer, 'http://a.test/')).to.equal('passes');
    expect(verdict(enforcer, 'http://a.test/', { overlay })).to.equal(`${Status.BlockedByQuota} Q:hostMaxAllKb`);
  });
});

describe('HostQuotaEnforcer', () => {
  for (const applyToSubdomains of [false, true]) {
    it(`limits its host ${applyToSubdomains ? 'and each subdomain' : 'alone'}`, () => {
      const { statistics, finish } = trackedCrawl();
      const settings = { host: 'a.test', applyToSubdomains, quotas: { fetchSuccesses: 9, novel: 1024 } };
      const enforcer = configure(new HostQuotaEnforcer(), { serverCache: statistics.serverCache.value, ...settings });
      const urls = ['http://a.test/', 'http://www.a.test/', 'http://extra.test/'];
      for (const url of urls) finish(kib(url));
      const blocked = '-5003 hostQuota:novel';
      expect([...urls, 'http://new.a.test/'].map((url) => verdict(enforcer, url))).to.eql([
        blocked,
        applyToSubdomains ? blocked : 'passes',
        'passes',
        'passes',
      ]);
    });
  }

  it('warns of a count that does not exist, and of a missing host', () => {
    const main = mainContext();
    configure(new HostQuotaEnforcer(), { quotas: { novelBytes: 1 } }).startOnMain(main);
    expect(main.logged.join('\n')).to.contain('"novelBytes", which is never counted').and.contain('has no host');
  });
});

describe('SourceQuotaEnforcer', () => {
  it('limits all hosts of its seed together', () => {
    const { statistics, finish } = trackedCrawl();
    const settings = { statisticsTracker: statistics, sourceTag: 'one', quotas: { novelCount: 2 } };
    const enforcer = configure(new SourceQuotaEnforcer(), settings);
    for (const sourceTag of ['one', 'two', 'two']) finish(kib('http://a.test/', { sourceTag }));
    expect(verdict(enforcer, 'http://c.test/', { sourceTag: 'one' })).to.equal('passes');
    finish(kib('http://b.test/', { sourceTag: 'one' }));
    expect(verdict(enforcer, 'http://c.test/', { sourceTag: 'one' })).to.equal('-5003 sourceQuota:novelCount');
    expect(verdict(enforcer, 'http://c.test/', { sourceTag: 'two' })).to.equal('passes');
  });
});

describe('RuntimeLimitEnforcer', () => {
  const clock = stoppedClock();

  for (const [expirationOperation, expected] of Object.entries({
    PAUSE: ['passes', 'PAUSED', undefined],
    TERMINATE: ['passes', 'RUNNING', 'Finished - Timelimit hit'],
    BLOCK_URIS: ['-5004 Runtime exceeded 10000ms', 'RUNNING', undefined],
  })) {
    it(`does ${expirationOperation} once the time is up`, () => {
      const { statistics, main, enter } = trackedCrawl();
      const settings = { statisticsTracker: statistics, runtimeSeconds: 10, expirationOperation };
      const enforcer = configure(new RuntimeLimitEnforcer(), settings);
      const outcome = () => [verdict(enforcer, 'http://a.test/'), main.control.state, main.control.stoppedWith];
      enforcer.startOnMain(main);
      enter('PREPARING');
      enter('RUNNING');
      clock.now += 10_000;
      expect(outcome()).to.eql(['passes', 'RUNNING', undefined]);
      clock.now += 1;
      expect(outcome()).to.eql(expected);
    });
  }
});

describe('LowDiskPauseProcessor', () => {
  it('looks at its mounts after each recheckThresholdKb, and pauses if one is short', () => {
    const main = mainContext();
    const settings = { monitorMounts: [temporaryFolder()], recheckThresholdKb: 1, pauseThresholdKb: 1 };
    const processor = configure(new LowDiskPauseProcessor(), settings);
    const stateAfterKib = () => (processor.process(kib('http://a.test/')), main.control.state);
    processor.startOnMain(main);
    expect([stateAfterKib(), stateAfterKib()]).to.eql(['RUNNING', 'RUNNING']);
    configure(processor, { pauseThresholdKb: 2 ** 31 - 1 });
    expect([stateAfterKib(), stateAfterKib()]).to.eql(['RUNNING', 'PAUSED']);
    expect(main.logged.join()).to.match(/^SEVERE Low Disk Pause - \d+ KiB free/);
  });
});

describe('XmlCrawlSummaryReport', () => {
  it('writes the totals, with text that stays text', async () => {
    const reports = [configure(new XmlCrawlSummaryReport(), { scheduledDate: '<é>\u0001' })];
    const { addSeed, finish, report } = trackedCrawl({ tracker: { reports } });
    for (const url of ['http://a.test/', 'http://b.test/']) addSeed(url);
    finish(kib('http://a.test/', { isSeed: true }));
    expect(await report('XmlCrawlSummaryReport')).to.include.members([
      '  <scheduledDate>&lt;&#233;&gt;</scheduledDate>',
      '  <seedsCrawled>1</seedsCrawled>',
      '  <seedsUncrawled>1</seedsUncrawled>',
      '  <uriSuccesses>1</uriSuccesses>',
      '  <totalCrawledBytes>1024</totalCrawledBytes>',
    ]);
  });
});
