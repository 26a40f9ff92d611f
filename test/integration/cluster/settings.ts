import { expect } from 'chai';
import { topicsOf } from '../../../src/cluster/records.js';
import { PASSWORD_VARIABLE } from '../../../src/kafka/index.js';
import { freePorts } from '../support/fixtures.js';
import { inheritrix, links, makeJob, startTreeSite, treeUrls, until } from '../support/index.js';
import { LOGIN } from '../support/kafka.js';
import { broker, Cluster, fetchesMore, startWeb, type Node } from './cluster.js';

async function messagesOf(topic: string): Promise<any[]> {
  const [{ records }] = await broker.use((client) => client.read('test', [{ topic, partition: 0, offset: 0 }], 0));
  return records.map(({ value }) => JSON.parse(value));
}

export function describeSettings(): void {
  it('ends at a limit that the nodes reach together, and refuses a node whose job differs', async () => {
    const settings = { 'crawlLimiter.maxDocumentsDownload': 600, 'disposition.minDelayMs': 200 };
    const cluster = new Cluster(await startWeb(), { settings });
    const nodes = await cluster.start(2);
    for (const { run } of nodes) expect((await run.ended).stdout).to.contain('Maximum number of documents limit hit');
    // The rate is at most 60 a second, and a node hears of the other's within a second or two.
    expect(cluster.logged.length).to.be.within(600, 750);

    const other = await cluster.makeJob({ 'frontier.maxRetries': 7, 'crawlController.maxToeThreads': 3 });
    other.write('seeds.txt', 'http://other.test/\n');
    const { code, stderr } = await (await cluster.add(other)).run.ended;
    expect([code, other.launches()]).to.deep.equal([2, []]);
    expect(stderr.match(/^ {2}.*/gm)).to.have.members(['  frontier.maxRetries', '  the file of seeds.textSource']);
    const { stdout } = await inheritrix(['cluster', 'status', cluster.name, '--cluster', broker.plain]);
    expect(stdout).to.match(
      /^crawl-\d+: Finished - Maximum number.*\n\nnode +state +partitions .* lag\n(.* finished .*\n){2}total/,
    );
  });

  it("carries a queue's budget over to its next owner", async () => {
    const web = await startWeb();
    const settings = { 'frontier.queueTotalBudget': 30, 'frontier.errorPenaltyAmount': 0 };
    const cluster = new Cluster(web, { settings });
    const [first] = await cluster.start(1);
    await first.run.kill('SIGINT');
    await (
      await cluster.add()
    ).run.ended;
    expect(cluster.nodes[1].job.crawlLog()).to.not.deep.equal([]);
    for (const host of web.hosts) expect(cluster.logged.filter((url) => url.includes(host))).to.have.length(30);
  });

  it('hands rescheduled URIs over, and tells what a dump lacks when their owner is down at the end', async () => {
    const web = await startWeb(({ path }) => (path === '/' ? links() : undefined));
    const cluster = new Cluster(web, {
      beans: '<bean id="again" class="org.archive.crawler.postprocessor.ReschedulingProcessor"/>',
      after: { disposition: 'again' },
      settings: { 'again.rescheduleDelaySeconds': 1, 'frontier.dumpPendingAtClose': true },
    });
    const visits = (host: string) => web.requests.filter((request) => request.host === host && request.path === '/');
    const allHave = (count: number) => until(() => web.hosts.every((host) => visits(host).length >= count));
    const first = await cluster.add();
    await allHave(1);
    await first.run.kill('SIGINT');
    const most = Math.max(...web.hosts.map((host) => visits(host).length));
    const second = await cluster.add();
    await allHave(most + 1);
    await second.run.kill('SIGINT');
    for (const host of web.hosts) {
      const times = visits(host).map(({ arrivedAt }) => arrivedAt);
      for (let at = 1; at < times.length; at++) expect(times[at] - times[at - 1]).to.be.at.least(1000);
    }

    const { totals } = await cluster.status();
    const value = JSON.stringify({ kind: 'end', status: 'Finished - Ended by operator' });
    await broker.use((client) =>
      client.send([{ topic: topicsOf(cluster.name).status, partition: 0, key: 'end', value }]),
    );
    const { stderr } = await (await cluster.add(second.job)).run.ended;
    expect(stderr).to.contain('dumpPendingAtClose lacks the queued URIs of 6 of 6 partitions');
    expect((await cluster.status()).totals).to.deep.equal(totals);
  });

  it('keeps a queue alive that was retired and revived, on a new owner and on one that had retired it', async () => {
    const web = await startWeb();
    const cluster = new Cluster(web, {
      seeds: [web.url('/', web.hosts[0])],
      beans:
        '<bean id="quota" class="org.archive.crawler.prefetch.QuotaEnforcer"/><bean id="twins" class="is.hi.bok.deduplicator.DeDuplicator"/>',
      after: { preconditions: 'quota' },
      settings: {
        'quota.serverMaxFetchSuccesses': 3,
        'frontier.dumpPendingAtClose': true,
        'crawlController.runWhileEmpty': true,
        'actionDirectory.initialDelaySeconds': 0,
        'actionDirectory.delaySeconds': 1,
      },
    });
    const isEmpty = ({ job }: Node) => job.read('job.log').includes('EMPTY');
    const first = await cluster.add();
    await until(() => isEmpty(first));
    const { stderr } = await first.run.kill('SIGINT');
    expect(stderr).to.contain("twins knows only this node's history").and.contain('frontier covers with dumpPending');

    const second = await cluster.add();
    await until(() => isEmpty(second));
    second.job.write(
      'action/raise.js',
      'appCtx.getBean("quota").setServerMaxFetchSuccesses(-1); appCtx.getBean("frontier").reconsiderRetiredQueues();',
    );
    await fetchesMore(second, 2);
    await second.run.kill('SIGINT');
    for (const job of [first.job, undefined]) {
      const next = await cluster.add(job);
      await fetchesMore(next, 2);
      await next.run.kill('SIGINT');
    }
  });

  it('gives added seeds and changed rules to all nodes, also to a later one', async () => {
    const web = await startWeb(({ host, path }) => {
      if (path === '/' && host === 'moved.test')
        return { status: 301, headers: { Location: web.url('/', 'target.test') } };
      if (path === '/' && host === 'target.test') return links('/inner');
      if (path !== '/hub') return undefined;
      return links(web.url(`/from-${host}`, 'added.test'), web.url(`/from-${host}`, 'target.test'), '/unwanted');
    });
    const cluster = new Cluster(web, {
      settings: { 'actionDirectory.initialDelaySeconds': 0, 'actionDirectory.delaySeconds': 1 },
    });
    const [first] = await cluster.start(2);
    first.job.write('action/1.groovy', 'appCtx.getBean("scope").rules[5].regexList = [~".*unwanted"]');
    first.job.write('action/2.seeds', `${web.url('/', 'added.test')}\n${web.url('/', 'moved.test')}\n`);
    await until(() => cluster.logged.includes(web.url('/inner', 'target.test')));
    await fetchesMore(await cluster.add());
    first.job.write('action/3.schedule', web.hosts.map((host) => `${web.url('/hub', host)}\n`).join(''));
    await until(() => first.job.list('action/done').length === 3);
    await cluster.ended();

    const found = web.hosts.map((host) => `/from-${host}`);
    expect(web.paths('added.test')).to.have.members(['/', ...found]);
    expect(web.paths('target.test')).to.have.members(['/', '/inner', ...found]);
    expect(web.paths()).to.not.include('/unwanted');
    for (const job of cluster.jobs) expect(job.crawlLog().some(({ url }) => url.endsWith('/hub'))).to.equal(true);
  });

  it('refuses a bean that cannot work in a cluster, and a flag without its --cluster', async () => {
    const job = await makeJob({
      beans: '<bean id="byAddress" class="org.archive.crawler.frontier.IPQueueAssignmentPolicy"/>',
    });
    const refused = await job.run(['--cluster', broker.plain]);
    expect(refused.code).to.equal(2);
    expect(refused.stderr).to.match(/byAddress.*cannot work in a cluster/);
    expect((await job.run(['--kafka-tls'])).stderr).to.contain('--kafka-tls has a meaning only with --cluster');
  });

  it('refuses a topic that would lose records, and flags that the brokers cannot follow', async () => {
    const job = await makeJob();
    const refusal = async (name: string, ...flags: string[]) =>
      (await job.run(['--cluster', broker.plain, '--cluster-partitions', '1', '--cluster-name', name, ...flags]))
        .stderr;
    await broker.use((client) => client.createTopic('inheritrix.forgetful.uris', 1, {}));
    expect(await refusal('forgetful')).to.match(/forgetful\.uris would lose records.*Give it retention\.ms=-1\./);
    expect(await refusal('forgetful', '--cluster-replicas', '3')).to.contain('--cluster-replicas cannot change that');
    await broker.use((client) => client.createTopic('inheritrix.packed.control', 1, { 'compression.type': 'snappy' }));
    expect(await refusal('packed')).to.match(
      /packed\.control packs its records with snappy.*compression\.type=producer/,
    );
    expect(await refusal('hasty', '--cluster-session', '2')).to.contain('do not allow --cluster-session 2');
  });

  it("keeps the feed's messages for the next run while its broker is away", async () => {
    const site = await startTreeSite(2);
    const job = await makeJob({
      seeds: [site.url()],
      beans: '<bean id="feed" class="org.archive.modules.postprocessor.KafkaCrawlLogFeed"/>',
      after: { disposition: 'feed' },
      settings: { 'feed.topic': 'late', 'feed.brokerList': `127.0.0.1:${(await freePorts(1))[0]}` },
    });
    expect((await job.crawl()).stderr).to.contain('6 Kafka messages are unsent');
    job.write('seeds.txt', '');
    await job.crawl(['--set', `feed.brokerList=${broker.plain}`]);
    expect((await messagesOf('late')).map(({ url }) => url).sort()).to.deep.equal(treeUrls(site, 2));
  });

  it('crawls over TLS with a login, and sends crawl.log to a topic', async () => {
    const site = await startTreeSite(5);
    const job = await makeJob({
      seeds: [site.url()],
      beans: `<bean id="feed" class="org.archive.modules.postprocessor.KafkaCrawlLogFeed">
        <property name="extraFields"><map><entry key="collection" value="7"/></map></property></bean>`,
      after: { disposition: 'feed' },
      settings: {
        'feed.brokerList': broker.withLogin,
        'feed.caFile': broker.certificate,
        'feed.saslMechanism': 'PLAIN',
        'feed.saslUser': LOGIN.user,
      },
    });
    const login = ['--kafka-ca', broker.certificate, '--kafka-sasl', 'PLAIN', '--kafka-user', LOGIN.user];
    const flags = ['--cluster', broker.withLogin, '--cluster-partitions', '2', ...login];
    const wrong = await job.run(flags, { env: { [PASSWORD_VARIABLE]: 'not-the-password' } });
    expect(wrong.code).to.equal(1);
    expect(wrong.stderr).to.contain('Invalid username or password').and.not.contain('not-the-password');
    await job.crawl(flags, { env: { [PASSWORD_VARIABLE]: LOGIN.password } });

    const messages = await messagesOf('heritrix-crawl-log');
    expect(messages.map(({ url }) => url).sort()).to.deep.equal(treeUrls(site, 5));
    const page = messages.find(({ url }) => url === site.url('/1'));
    expect(page).to.include({
      status_code: 200,
      hop_path: 'L',
      via: site.url(),
      mimetype: 'text/html',
      collection: '7',
    });
    expect(job.warcFiles()[0]).to.contain(page.warc_filename);

    const status = (...more: string[]) =>
      inheritrix(['cluster', 'status', 'test', '--cluster', broker.withCertificate, ...more]);
    const identity = ['--kafka-cert', broker.certificate, '--kafka-key', broker.key];
    expect((await status('--kafka-ca', broker.certificate, ...identity)).stdout).to.contain('test: Finished');
    expect((await status(...identity)).stderr).to.contain('self-signed certificate');
    expect((await status()).stderr).to.contain('Do the TLS and SASL settings fit');
  });
}
