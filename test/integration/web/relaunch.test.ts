import { readFileSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect } from 'chai';
import {
  expectWholeCrawl,
  makeJob,
  mountSmallDisk,
  sheet,
  startSite,
  startTreeSite,
  treeUrls,
  until,
} from '../support/index.js';
import { JOB, startEngine } from './start-engine.js';

const PAGES = 40;

async function engineFor(job) {
  const engine = await startEngine(job);
  return {
    ...engine,
    launchLatest: () => engine.client.post(JOB, { action: 'launch', checkpoint: 'latest' }),
    async print(script) {
      const { text } = await engine.client.post(`${JOB}/script`, {
        engine: 'groovy',
        script: `rawOut.print(${script})`,
      });
      return /<rawOutput>(.*)<\/rawOutput>/s.exec(text)?.[1] ?? text;
    },
  };
}

const chainOf = (rules) =>
  `<bean id="chain" class="org.archive.modules.deciderules.DecideRuleSequence" autowire-candidate="false">
    <property name="rules"><list>${rules}</list></property></bean>`;

const edit = (job, from, to) => job.write('crawler-beans.cxml', job.read('crawler-beans.cxml').replace(from, to));

describe('a further launch in the engine', () => {
  it('takes up the queues of a crawl that was checkpointed after it had reached its limit', async () => {
    const site = await startTreeSite(PAGES, 15);
    const job = await makeJob({ seeds: [site.url()], settings: { 'crawlLimiter.maxDocumentsDownload': 7 } });
    const { act, reach, launchLatest } = await engineFor(job);
    await launchLatest();
    expect(job.read('job.log')).to.contain('There is no checkpoint yet');
    await act('unpause');
    await reach('Finished: FINISHED_DOCUMENT_LIMIT');

    job.write('checkpoints', 'not a folder');
    expect(await act('checkpoint').catch(({ message }) => message)).to.match(/^409 .*Checkpoint \S+ failed/);
    rmSync(job.path('checkpoints'));
    await act('checkpoint');
    await act('teardown');
    edit(job, 'maxDocumentsDownload">7', 'maxDocumentsDownload">0');
    await launchLatest();
    await act('unpause');
    await reach('Finished: FINISHED');

    const launches = job.launches();
    expect(launches).to.have.length(2);
    const records = (await Promise.all(launches.map((launch) => job.records(launch)))).flat();
    for (const entries of [
      launches.flatMap((each) => job.crawlLog(each)),
      records.filter(({ type }) => type === 'response'),
    ])
      expect(entries.map(({ url }) => url).sort()).to.eql(treeUrls(site, PAGES).sort());
  });

  it('continues an unfinished launch if there is no latest checkpoint', async () => {
    const job = await makeJob({ seeds: [(await startSite({})).url()] });
    const first = await engineFor(job);
    await first.act('launch');
    await first.run.kill('SIGTERM');
    await (await engineFor(job)).launchLatest();
    expect(job.read('job.log')).to.contain('Continuing the unfinished launch');
  });

  it('keeps live changes, except where the config has been edited since', async () => {
    const job = await makeJob({
      seeds: [(await startSite({})).url()],
      settings: { 'frontier.queueTotalBudget': 111 },
      beans: sheet('slow', '.*', { 'disposition.minDelayMs': 222, 'disposition.maxDelayMs': 333 }),
    });
    const { act, call, launchLatest, print } = await engineFor(job);
    await act('launch');
    for (const value of [19, 20]) await call('settings', { path: 'frontier.queueTotalBudget', value });
    await call('settings', { path: 'frontier.maxRetries', value: 4 });
    await call('sheets', { name: 'slow', settings: { 'disposition.minDelayMs': 5, 'disposition.maxDelayMs': 6 } });
    const relaunch = async (...edits) => {
      const name = await print('checkpointService.requestCrawlCheckpoint()');
      expect(job.list('checkpoints')).to.contain(name);
      await act('teardown');
      for (const [from, to] of edits) edit(job, from, to);
      await launchLatest();
      return print(
        `[frontier.queueTotalBudget, frontier.maxRetries, slow.map['disposition.minDelayMs'], slow.map['disposition.maxDelayMs']]`,
      );
    };

    expect(await relaunch()).to.equal('[20, 4, 5, 6]');
    expect(await relaunch(['>111<', '>1000<'], ['"222"', '"7"'])).to.equal('[1000, 4, 7, 6]');
    expect(job.read('latest/job.log'))
      .to.contain('["frontier.queueTotalBudget","set",20] gives way to the config')
      .and.contain('Still changed: ["frontier.maxRetries","set",4]');
    await call('settings', { path: 'frontier.maxRetries', value: 9 });
    expect(await relaunch(['>1000<', '>111<'])).to.equal('[111, 9, 7, 6]');
  });

  it('drops the changes that a dropped one has replaced or moved, and no others', async () => {
    const job = await makeJob({
      seeds: [(await startSite({})).url()],
      beans:
        '<bean id="traps" class="org.archive.modules.deciderules.MatchesListRegexDecideRule"><property name="regexList"><list><value>old</value></list></property></bean>' +
        chainOf('<bean class="org.archive.modules.deciderules.RejectDecideRule"/>'.repeat(2) + '<!--more-->'),
    });
    const { act, call, client, launchLatest, print } = await engineFor(job);
    await act('launch');
    await print("[traps.regexList.add(~'lifted'), traps.regexList.clear(), chain.rules.remove(0)]");
    await call('settings', { path: 'chain.rules[0].enabled', value: false });
    await call('settings', { path: 'fetchHttp.acceptHeaders', value: ['A: 1', 'B: 2'] });
    await act('checkpoint');
    await act('teardown');
    edit(job, '<value>old<', '<value>new<');
    edit(job, '<!--more-->', '<bean class="org.archive.modules.deciderules.AcceptDecideRule"/>');
    await act('build');
    await client.post(`${JOB}/beans`, { beanPath: 'fetchHttp.acceptHeaders[0]', newVal: 'A: 3' });
    await launchLatest();
    expect(await print('[traps.regexList, chain.rules.collect { it.enabled }, fetchHttp.acceptHeaders]')).to.equal(
      '[[new], [true, true, true], [A: 3, B: 2]]',
    );
  });

  it('keeps a change with its rule when an edit moves that, and never gives it to a rule that decides otherwise', async () => {
    const rule = (decision) =>
      `<bean class="org.archive.modules.deciderules.MatchesListRegexDecideRule"><property name="decision" value="${decision}"/></bean>`;
    const job = await makeJob({
      seeds: [(await startSite({})).url()],
      beans: chainOf(`<!--first-->${rule('REJECT')}<!--last-->`),
    });
    const { act, call, launchLatest, print } = await engineFor(job);
    await act('launch');
    await print("chain.rules[0].regexList.add(~'trap')");
    await call('sheets', { name: 'open', settings: { 'chain.rules[0].enabled': false } });
    const relaunch = async (from, to) => {
      await act('checkpoint');
      await act('teardown');
      edit(job, from, to);
      await launchLatest();
      return print('chain.rules.collect { it.regexList }');
    };

    expect(await relaunch('<!--first-->', rule('ACCEPT'))).to.equal('[[], [trap]]');
    expect(job.read('latest/job.log')).to.contain('Still changed: ["open","overlay",["chain.rules[1].enabled",false]]');
    expect(await relaunch(`${rule('REJECT')}<!--last-->`, rule('ACCEPT'))).to.equal('[[], []]');
    expect(job.read('latest/job.log')).to.match(/WARNING .*the REJECT \S+ that was chain.rules\[1] is not found/);
  });

  it("gives a deleted rule's change to no other of its kind", async () => {
    const rule = (regex) =>
      `<bean class="org.archive.modules.deciderules.MatchesRegexDecideRule"><property name="regex" value="${regex}"/></bean>`;
    const job = await makeJob({
      seeds: [(await startSite({})).url()],
      beans: chainOf(['a', 'b', 'c'].map(rule).join('')),
    });
    const { act, call, launchLatest, print } = await engineFor(job);
    await act('launch');
    for (const place of [0, 2]) await call('settings', { path: `chain.rules[${place}].enabled`, value: false });
    for (const action of ['checkpoint', 'teardown']) await act(action);
    edit(job, rule('a'), '');
    edit(job, rule('c'), rule('c') + rule('d'));
    await launchLatest();
    expect(await print('chain.rules.collect { it.enabled }')).to.equal('[true, false, true]');

    // The changed rule stays in its place when another is added, and is deleted after that.
    for (const [from, to] of [
      [rule('d'), ''],
      [rule('c'), rule('c') + rule('e')],
      [rule('c'), ''],
    ]) {
      for (const action of ['checkpoint', 'teardown']) await act(action);
      edit(job, from, to);
      await launchLatest();
    }
    expect(await print('chain.rules.collect { it.enabled }')).to.equal('[true, true]');
  });

  it('keeps every log line and one checkpoint when several are asked for at once', async () => {
    const site = await startTreeSite(PAGES, 15);
    const job = await makeJob({ seeds: [site.url()], settings: { 'checkpointService.forgetAllButLatest': true } });
    const { act, reach } = await engineFor(job);
    for (const action of ['launch', 'unpause']) await act(action);
    const askOften = async () => {
      for (let round = 0; round < 5; round++) await act('checkpoint');
    };
    await Promise.all([askOften(), askOften(), askOften()]);
    await reach('Finished: FINISHED');
    expect(job.list('checkpoints').join()).to.match(/^cp00015-\d{14}$/);
    expect(job.read('job.log')).not.to.contain('WARNING');
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('follows a live change of compress with a file of the new kind', async () => {
    const site = await startTreeSite(PAGES, 15);
    const job = await makeJob({ seeds: [site.url()] });
    const { act, call, reach } = await engineFor(job);
    for (const action of ['launch', 'unpause']) await act(action);
    await until(() => site.requests.length > 5);
    await call('settings', { path: 'warcWriter.compress', value: false });
    await reach('Finished: FINISHED');
    const [packed, plain] = job.warcFiles().map((path) => readFileSync(path));
    expect([gunzipSync(packed), plain].map((bytes) => bytes.toString('latin1', 0, 5))).to.eql(['WARC/', 'WARC/']);
    expect(plain.includes(0x1f)).to.equal(false);
    await expectWholeCrawl(job, treeUrls(site, PAGES));
  });

  it('has its current logs even if checkpoints race its end', async () => {
    const job = await makeJob({ seeds: [(await startSite({})).url()] });
    const { act, print, reach } = await engineFor(job);
    await act('launch');
    await print('[crawlController.requestCrawlStop(), (1..6).collect { checkpointService.requestCrawlCheckpoint() }]');
    await reach('Finished: ABORTED');
    expect(job.list('checkpoints')).to.have.length(6);
    expect(job.list('latest/logs')).to.contain('crawl.log');
    expect(job.read('latest/logs/progress-statistics.log')).to.contain('CRAWL ENDED');
  });

  it('can be had although a checkpoint after the end still waits for room', async function () {
    const disk = await mountSmallDisk();
    if (disk === undefined) this.skip();
    const job = await makeJob({ seeds: [(await startSite({})).url()], settings: { 'bdb.dir': `${disk.path}/state` } });
    const { act, call, reach } = await engineFor(job);
    for (const action of ['launch', 'unpause']) await act(action);
    await reach('Finished: FINISHED');
    disk.fill();
    const saving = act('checkpoint').catch(({ message }) => message);
    await until(() => job.read('job.log').includes('The disk is full'));
    await act('teardown').catch(() => {});
    await reach('Unbuilt');
    expect(await saving).to.match(/Checkpoint \S+ failed/);
    expect((await call('status')).isResumable).to.equal(false);
    disk.makeRoom();
    expect((await act('launch')).status).to.equal('Active: PAUSED');
  });
});
