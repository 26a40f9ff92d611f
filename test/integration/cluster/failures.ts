import { appendFileSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { freePorts } from '../support/fixtures.js';
import { inheritrix, makeJob, mountSmallDisk, until } from '../support/index.js';
import { broker, Cluster, fetchesMore, holds, startWeb } from './cluster.js';

export function describeFailures(): void {
  it('crawls what one machine crawls, while nodes join and leave', async () => {
    const web = await startWeb();
    const cluster = new Cluster(web);
    const [first] = await cluster.start(2);
    await cluster.start(1);
    expect((await first.run.kill('SIGINT')).code).to.equal(130);
    await cluster.ended(cluster.nodes.slice(1));
    // It is back too late for anything but closing its launch.
    await cluster.ended([await cluster.add(first.job)]);

    await cluster.expectWhole();
    expect(cluster.logged).to.deep.equal(web.urls());
    const later = web.requests.filter(({ path }) => /^\/\d+$/.test(path));
    expect(later.filter(({ host, headers }) => headers.cookie !== `visitor=${host}`)).to.deep.equal([]);
    const { state, totals, nodes } = await cluster.status();
    expect([state, nodes.length]).to.deep.equal(['Finished', 3]);
    expect(totals).to.include({ fetched: web.urls().length - 12, excluded: 12, queued: 0, lag: 0, partitions: 6 });

    const alone = await cluster.makeJob({ 'disposition.minDelayMs': 0 });
    await alone.crawl();
    const compared = await inheritrix(['compare', alone.folder, '--with', ...cluster.jobs.map(({ folder }) => folder)]);
    expect(compared.code, compared.output).to.equal(0);
    const again = await (await cluster.add()).run.ended;
    expect(again.code).to.equal(3);
    expect(again.stderr).to.contain('has ended (Finished)');
  });

  it('loses nothing with a node that is killed for good', async () => {
    const cluster = new Cluster(await startWeb());
    const [lost, ...others] = await cluster.start(3);
    await lost.run.kill();
    const [warc] = lost.job.warcFiles();
    appendFileSync(warc, readFileSync(warc).subarray(0, 100));
    expect((await inheritrix(['cluster', 'close-warcs', lost.job.folder])).stderr).to.contain('still has its state');
    rmSync(lost.job.path('state'), { recursive: true });
    expect((await inheritrix(['cluster', 'close-warcs', lost.job.folder])).stdout).to.contain('bytes of a torn record');
    expect(lost.job.warcFiles()).to.deep.equal([warc.replace(/\.open$/, '')]);
    await cluster.ended(others);
    await cluster.expectWhole(1);
  });

  it('lets a killed node continue its launch, without what others did meanwhile', async () => {
    const cluster = new Cluster(await startWeb());
    const [killed, other] = await cluster.start(2);
    await killed.run.kill();
    await until(() => holds(other, 6));
    await fetchesMore(other, 40);
    expect((await killed.job.run()).stderr).to.contain('goes on only with --cluster');
    const back = await cluster.add(killed.job);
    await until(() => holds(back, 3));
    await fetchesMore(back, 10);
    await cluster.ended([other, back]);
    await cluster.expectWhole(1);
    expect(killed.job.launches()).to.have.length(1);
  });

  it('keeps a node that thaws after its session away from the hosts that it has lost', async () => {
    const cluster = new Cluster(await startWeb());
    const [frozen, ...others] = await cluster.start(3);
    frozen.run.child.kill('SIGSTOP');
    await until(() => others.every((node) => holds(node, 3)));
    await fetchesMore(others[0], 10);
    frozen.run.child.kill('SIGCONT');
    await frozen.run.printed('has lost its partitions');
    await fetchesMore(frozen, 15);
    await cluster.ended();
    await cluster.expectWhole(1);
  });

  it('shows a node whose disk is full, which shares its partitions once there is room', async function () {
    const disk = (await mountSmallDisk()) ?? this.skip();
    const cluster = new Cluster(await startWeb());
    const full = await cluster.add(await cluster.makeJob({ 'bdb.dir': disk.path }));
    await fetchesMore(full, 10);
    disk.fill();
    await until(async () => (await cluster.status()).nodes[0].state === 'waiting for the disk');
    const other = await cluster.add();
    await until(() => holds(full, 3));
    disk.makeRoom();
    await fetchesMore(other, 10);
    await cluster.ended();
    await cluster.expectWhole();
  });

  it('ends a download when it is cut off from the broker, and goes on when that is back', async () => {
    let [isDue, isHeld, isCut] = [false, false, false];
    const web = await startWeb(({ path }) => {
      if (isHeld || !isDue || !/\d/.test(path)) return undefined;
      isHeld = true;
      return (response) =>
        void response
          .on('close', () => (isCut = true))
          .writeHead(200)
          .write('<p>');
    });
    const cluster = new Cluster(web);
    const nodes = await cluster.start(2);
    isDue = true;
    await until(() => isHeld);
    await broker.kill();
    await until(() => isCut);
    await sleep(1000);
    const asked = web.requests.length;
    await sleep(1000);
    expect(web.requests).to.have.length(asked);
    // One node finds the broker later, and still has visits to tell.
    nodes[1].run.child.kill('SIGSTOP');
    await broker.start();
    await nodes[0].run.printed('Kafka answers again');
    await sleep(1000);
    nodes[1].run.child.kill('SIGCONT');
    await cluster.ended();
    expect(nodes[0].run.result.stderr).to.contain('The crawl waits').and.contain('Kafka answers again');
    await cluster.expectWhole(1);
    expect(cluster.logged).to.deep.equal(web.urls());
  });

  it('keeps an action file and its launch open until Kafka knows of them', async () => {
    const web = await startWeb();
    const settings = {
      'crawlLimiter.maxTimeSeconds': 10,
      'actionDirectory.initialDelaySeconds': 0,
      'actionDirectory.delaySeconds': 1,
    };
    const cluster = new Cluster(web, { settings });
    const [{ job, run }] = await cluster.start(1);
    await broker.whileFrozen(async () => {
      job.write('action/more.seeds', web.url('/', 'added.test'));
      expect((await run.ended).code).to.equal(1);
    });
    expect(run.result.stderr).to.contain('Kafka does not know yet that the crawl has ended');
    expect(job.list('action')).to.include('more.seeds');
    const again = await cluster.add(job);
    await cluster.ended([again]);
    expect(again.run.result.stderr).to.match(/ended before it had acted on .*more\.seeds/);
    expect([(await cluster.status()).state, job.launches().length]).to.deep.equal(['Finished - Timelimit hit', 1]);
  });

  it("refuses a second copy of a node's state, and a mistyped name, and changes nothing", async () => {
    const cluster = new Cluster(await startWeb());
    const [{ job, run }] = await cluster.start(1);
    expect(run.result.stdout).to.contain('as the first node of the new crawl');
    await run.kill('SIGINT');
    const mistyped = await job.run([...cluster.flags, '--cluster-name', 'mistyped']);
    expect(mistyped.stderr).to.contain('These brokers hold no crawl named mistyped');
    expect(await broker.use((client) => client.hasTopic('inheritrix.mistyped.control'))).to.equal(false);

    const copy = await cluster.makeJob();
    for (const name of ['state', ...job.launches()]) cpSync(job.path(name), copy.path(name), { recursive: true });
    const twins = [await cluster.add(job), await cluster.add(copy)];
    const refused = await Promise.race(twins.map((twin) => twin.run.ended.then(() => twin)));
    expect(refused.run.result.code).to.equal(3);
    expect(refused.run.result.stderr).to.match(/a copy.*Delete .*launch to join as a new node/);
    const survivor = twins.find((twin) => twin !== refused)!;
    await fetchesMore(survivor, 20);
    await cluster.ended([survivor]);

    // A copy that is refused at once has no `latest` link.
    const [warc] = refused.job.warcFiles(refused.job.launches()[0]);
    appendFileSync(warc, 'as if the state were from a backup');
    const before = readFileSync(warc);
    expect((await (await cluster.add(refused.job, ['--fresh'])).run.ended).stderr).to.contain('state is older');
    expect(readFileSync(warc).equals(before)).to.equal(true);
  });

  it("keeps a queue's long rest when its node is started again", async () => {
    const web = await startWeb(({ host, path }) =>
      host === 'site-0.test' && path === '/' ? (response) => void response.destroy() : undefined,
    );
    const settings = { 'frontier.retryDelaySeconds': 900, 'disposition.minDelayMs': 2000 };
    const seeds = [web.url('/', 'site-0.test'), web.url('/', 'site-1.test')];
    const cluster = new Cluster(web, { settings, seeds });
    const first = await cluster.add();
    const asked = () => web.requests.filter(({ host }) => host === 'site-0.test').length;
    await until(() => asked() >= 2 && web.paths('site-1.test').includes('/'));
    await first.run.kill('SIGINT');
    const { state, totals } = await cluster.status();
    expect([state, totals.queued > 0]).to.deep.equal(['Waiting for nodes', true]);
    const before = asked();
    const again = await cluster.add(first.job);
    await fetchesMore(again, 2);
    await again.run.kill('SIGINT');
    expect(asked()).to.equal(before);
  });

  it('names a broker that is not there', async () => {
    const job = await makeJob();
    const { code, stderr } = await job.run(['--cluster', `127.0.0.1:${(await freePorts(1))[0]}`]);
    expect([code, job.launches()]).to.deep.equal([1, []]);
    expect(stderr).to.match(/Kafka at 127\.0\.0\.1:\d+ cannot be reached: connect ECONNREFUSED/);
  });
}
