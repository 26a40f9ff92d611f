import { expect } from 'chai';
import { links, makeJob, sheet, startSite, startTreeSite, until } from './support/index.js';

const brokenReply = (response) => response.socket.end('HTTP/1.1 nonsense\r\n\r\n');
const statuses = (job) => Object.fromEntries(job.crawlLog().map(({ url, status }) => [url, status]));
const ONE_TOE = { 'crawlController.maxToeThreads': 1, 'extractorHttp.enabled': false };
const hostOrder = (site) => site.requests.map(({ host }) => host[0]).join('');
const queuePolicy = (name, properties = '') => ({
  beans: `<bean id="policy" class="org.archive.crawler.frontier.precedence.${name}QueuePrecedencePolicy">${properties}</bean>`,
  edit: (config) =>
    config.replace(/(<bean id="frontier"[^>]*)\/>/, '$1><property name="queuePrecedencePolicy" ref="policy"/></bean>'),
});

describe('the frontier', () => {
  describe('retries', () => {
    it('waits retryDelaySeconds after a broken reply, and gives up after maxRetries', async () => {
      let tries = 0;
      const site = await startSite(({ path }) => {
        if (path === '/dead' || (path === '/flaky' && ++tries < 2)) return brokenReply;
        return path === '/' ? links('/dead', '/flaky', '/error') : { status: path === '/error' ? 503 : 200 };
      });
      const settings = { 'frontier.maxRetries': 3, 'frontier.retryDelaySeconds': 1 };
      const job = await makeJob({ seeds: [site.url()], settings });
      await job.crawl();

      expect(site.paths()).to.deep.equal(['/', '/dead', '/dead', '/dead', '/flaky', '/flaky', '/error']);
      const [first, second] = site.requests.filter(({ path }) => path === '/dead');
      expect(second.arrivedAt - first.arrivedAt).to.be.at.least(999);
      const dead = job.crawlLog().filter(({ url }) => url.endsWith('/dead'));
      expect(dead).to.have.length(1);
      expect(dead[0].status).to.be.below(0);
      expect(dead[0].annotations).to.contain('3t');
      expect(statuses(job)).to.include({ [site.url('/flaky')]: 200, [site.url('/error')]: 503 });
    });

    it('counts the waits for DNS and robots.txt as attempts', async () => {
      const site = await startSite({ '/': 'never asked for' });
      const job = await makeJob({ seeds: [site.url()], settings: { 'frontier.maxRetries': 2 } });
      await job.crawl();

      expect(statuses(job)).to.deep.equal({ 'dns:site.test': 1, [site.url('/robots.txt')]: 404, [site.url()]: -50 });
    });
  });

  it('sees to DNS and robots.txt first, and fails what depends on a failed lookup', async () => {
    const site = await startSite({ '/robots.txt': 'User-agent: *\nDisallow: /no', '/': links('/no', '/yes') });
    const job = await makeJob({ seeds: [site.url(), 'http://host.invalid/'], settings: ONE_TOE });
    await job.crawl();

    expect(site.requests.map(({ path }) => path)).to.deep.equal(['/robots.txt', '/', '/yes']);
    expect(statuses(job)).to.include({ [site.url('/no')]: -9998, 'dns:host.invalid': -1, 'http://host.invalid/': -6 });
  });

  it('does not use up the attempts of a URI whose lookup is in another queue', async () => {
    const site = await startSite({ '/': 'a page' });
    const job = await makeJob({
      seeds: [site.url()],
      settings: { 'crawlController.maxToeThreads': 1 },
      beans: '<bean class="org.archive.crawler.frontier.BucketQueueAssignmentPolicy"/>',
    });
    await job.crawl();
    expect(site.paths()).to.eql(['/']);
  });

  it('does not rest a queue whose prerequisite waits in it, behind the URI that needs it', async () => {
    const site = await startSite({ '/': 'never asked for' });
    const seeds = [site.url('/', 'a.test'), site.url('/', 'b.test')];
    const job = await makeJob({
      seeds,
      settings: { ...ONE_TOE, 'preparer.preferenceDepthHops': 0, 'frontier.maxRetries': 3 },
    });
    await job.crawl();
    const ofHost = (seed, host) => [seed, ...Array(3).fill(`dns:${host}`)];
    expect(job.crawlLog().map(({ url }) => url)).to.eql([...ofHost(seeds[0], 'a.test'), ...ofHost(seeds[1], 'b.test')]);
  });

  describe('budgets', () => {
    it('retires a queue at queueTotalBudget, charges for errors, and lists what is left', async () => {
      const site = await startSite(({ host, path }) => {
        if (path === '/') return links('/1', '/2', '/3', '/4', '/5', '/6');
        return host === 'bad.test' && path === '/1' ? brokenReply : 'the end';
      });
      const job = await makeJob({
        seeds: [site.url('/', 'good.test'), site.url('/', 'bad.test')],
        settings: {
          ...ONE_TOE,
          'frontier.queueTotalBudget': 8,
          'frontier.errorPenaltyAmount': 2,
          'frontier.dumpPendingAtClose': true,
        },
        beans: sheet('once', '.*/1', { 'frontier.maxRetries': 1 }),
      });
      expect((await job.crawl()).stdout).to.contain('Retired  2 of the queues');

      // The lookup, robots.txt and the seed cost one each.
      expect(site.paths('good.test')).to.deep.equal(['/', '/1', '/2', '/3', '/4', '/5']);
      expect(site.paths('bad.test')).to.deep.equal(['/', '/1', '/2', '/3']);
      const left = job.crawlLog().filter(({ status }) => status === 0);
      const expected = [site.url('/6', 'good.test'), ...['/4', '/5', '/6'].map((path) => site.url(path, 'bad.test'))];
      expect(left.map(({ url }) => url)).to.have.members(expected);
    });

    it('retires a queue behind the first link that a quota in the candidate chain has marked', async () => {
      const site = await startTreeSite(30);
      const job = await makeJob({
        seeds: [site.url()],
        beans: '<bean id="quota" class="org.archive.crawler.prefetch.QuotaEnforcer"/>',
        after: { preparer: 'quota' },
        settings: { ...ONE_TOE, 'quota.serverMaxFetchSuccesses': 3 },
      });
      expect((await job.crawl()).stdout).to.contain('Retired  1 of the queues');
      const marked = job.crawlLog().filter(({ annotations }) => annotations.includes('Q:serverMaxFetchSuccesses'));
      expect(marked).to.eql(job.crawlLog().slice(-1));
    });

    it('gives each queue turns of balanceReplenishAmount', async () => {
      const site = await startTreeSite(6);
      const seeds = [site.url('/', 'a.test'), site.url('/', 'b.test')];
      await (await makeJob({ seeds, settings: { ...ONE_TOE, 'frontier.balanceReplenishAmount': 3 } })).crawl();

      expect(hostOrder(site)).to.equal('aaabbbaaaabbbbab');
    });

    it('reports what a queue that ran empty had left of its turn', async () => {
      const site = await startSite({ '/': 'a page' });
      const job = await makeJob({ seeds: [site.url()], settings: ONE_TOE });
      await job.crawl();
      expect(job.read('latest/reports/frontier-summary-report.txt')).to.contain('active balance: 2997\n');
    });

    it('retires the queue of a URI that a forceRetire sheet covers', async () => {
      const site = await startTreeSite(9);
      const beans = sheet('retire', '.*/2', { 'disposition.forceRetire': true });
      await (await makeJob({ seeds: [site.url()], beans })).crawl();

      expect(site.paths()).to.deep.equal(['/', '/1', '/2']);
    });
  });

  describe('queue precedence', () => {
    const crawlTwo = async (spec) => {
      const site = await startTreeSite(6);
      const seeds = [site.url('/', 'a.test'), site.url('/', 'b.test')];
      const job = await makeJob({ ...spec, seeds, settings: { ...ONE_TOE, ...spec.settings } });
      await job.crawl();
      return hostOrder(site);
    };

    it('takes the lower basePrecedence first', async () => {
      const beans = sheet('urgent', '.*b\\.test.*', { 'frontier.queuePrecedencePolicy.basePrecedence': 1 });
      expect(await crawlTwo({ beans })).to.equal('bbbbbbbbaaaaaaaa');
    });

    it('moves a queue back as its successes grow', async () => {
      const policy = queuePolicy('SuccessCounts', '<property name="incrementCounts" value="3"/>');
      expect(await crawlTwo(policy)).to.equal('aabbbbbaaaaaabbb');
    });

    it('follows the most urgent URI of each queue', async () => {
      const policy = queuePolicy('HighestUri');
      const hops = `<bean id="uriPrecedencePolicy" class="org.archive.crawler.frontier.precedence.HopsUriPrecedencePolicy"/>`;
      expect(await crawlTwo({ ...policy, beans: policy.beans + hops })).to.equal('aabbbbbaaaaaabbb');
    });

    it("ends the running queue's turn for a new queue, since it is ranked before it has a URI", async () => {
      const site = await startSite(({ host, path }) =>
        host === 'a.test' && path === '/' ? `${links('/1', '/2')}<img src="${site.url('/', 'c.test')}">` : 'a page',
      );
      const seeds = [site.url('/', 'a.test'), site.url('/', 'b.test')];
      await (await makeJob({ ...queuePolicy('HighestUri'), seeds, settings: ONE_TOE })).crawl();
      expect(hostOrder(site)).to.equal('aabbaacc');
    });

    it('leaves a queue at precedenceFloor alone', async () => {
      const beans = sheet('late', '.*a\\.test.*', { 'frontier.queuePrecedencePolicy.basePrecedence': 9 });
      // As in Heritrix, such a queue keeps the crawl alive.
      const settings = { 'frontier.precedenceFloor': 9, 'crawlLimiter.maxTimeSeconds': 3 };
      expect(await crawlTwo({ beans, settings })).to.equal('bbbbbbbb');
    });
  });

  it('fetches a URI again after rescheduleDelaySeconds, also across a kill', async () => {
    const site = await startSite({ '/': 'news' });
    const job = await makeJob({
      seeds: [site.url()],
      settings: { ...ONE_TOE, 'again.rescheduleDelaySeconds': 2, 'crawlLimiter.maxDocumentsDownload': 4 },
      beans: '<bean id="again" class="org.archive.crawler.postprocessor.ReschedulingProcessor"/>',
      after: { disposition: 'again' },
    });
    const run = job.start();
    await until(() => job.crawlLog().length === 3);
    await job.committed();
    await run.kill();
    await job.crawl();

    expect(site.requests.map(({ path }) => path)).to.deep.equal(['/robots.txt', '/', '/']);
    expect(site.requests[2].arrivedAt - site.requests[1].answeredAt).to.be.at.least(1999);
  });

  for (const [limit, value, status, pages] of [
    ['maxDocumentsDownload', 5, 'Maximum number of documents limit hit', 3],
    ['maxBytesDownload', 500, 'Maximum amount of data limit hit', 2],
  ]) {
    it(`ends the crawl at ${limit}`, async () => {
      const site = await startTreeSite(50);
      const job = await makeJob({ seeds: [site.url()], settings: { ...ONE_TOE, [`crawlLimiter.${limit}`]: value } });
      const { stdout } = await job.crawl();

      expect(stdout).to.contain(status);
      expect(job.read('latest/logs/progress-statistics.log')).to.contain(status);
      expect(site.paths()).to.have.length(pages);
    });
  }

  it('stays alive with runWhileEmpty, until a limit ends it', async () => {
    const settings = { 'crawlController.runWhileEmpty': true, 'crawlLimiter.maxTimeSeconds': 1 };
    const job = await makeJob({ settings });
    const { stdout } = await job.crawl();

    expect(stdout).to.contain('Timelimit hit');
    expect(job.read('job.log')).to.match(/ RUNNING .* EMPTY .* STOPPING .* FINISHED /s);
  });
});
