import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { afterTest, makeJob, startSite, temporaryFolder, until } from '../support/index.js';
import { JOB, startEngine } from './start-engine.js';

const refusalOf = (call) =>
  call.then(
    () => 'not refused',
    ({ message }) => message,
  );

describe('a job in the engine', () => {
  it('is not deleted while another process runs it, and a link is deleted without its target', async () => {
    const site = await startSite(() => () => {});
    const job = await makeJob({ seeds: [site.url()] });
    job.start();
    const { act, client } = await startEngine(job);
    await until(() => site.requests.length > 0);
    expect(await refusalOf(act('delete'))).to.contain('Another process');

    symlinkSync('seeds.txt', job.path('link.txt'));
    expect((await client.send('DELETE', `${JOB}/jobdir/link.txt`)).status).to.equal(200);
    expect(job.list()).to.contain('seeds.txt').and.not.contain('link.txt');
  });

  it('tells of failures, and keeps its places and changes across a restart', async () => {
    const site = await startSite({});
    const job = await makeJob({ seeds: [site.url()], settings: { 'bdb.dir': temporaryFolder() } });
    let engine = await startEngine(job);
    const script = async (text) => (await engine.client.post(`${JOB}/script`, { engine: 'groovy', script: text })).text;
    expect(await refusalOf(engine.call('actions', { action: 'launch', checkpoint: 'none' }))).to.contain(
      'no whole checkpoint',
    );
    await engine.act('launch');
    job.write('checkpoints', 'not a folder');
    expect(await refusalOf(engine.act('checkpoint'))).to.match(/Checkpoint \S+ failed/);
    await engine.client.send('DELETE', `${JOB}/jobdir/checkpoints`);
    await engine.call('settings', { path: 'scope.rules[5].regexList', value: ['old'] });
    await engine.run.kill('SIGTERM');

    engine = await startEngine(job);
    expect((await engine.call('status')).isResumable).to.equal(true);
    await engine.act('build');
    await script("scope.rules[5].regexList.add(~'new')");
    await engine.act('launch');
    expect(await script('rawOut.print scope.rules[5].regexList')).to.contain('[old, new]');
    await engine.act('teardown');
    expect((await engine.act('build')).status).to.equal('Ready');
  });

  it('tells a script its state before, during and after the crawl', async () => {
    const site = await startSite({});
    const job = await makeJob({ seeds: [site.url()], settings: { 'crawlController.pauseAtStart': true } });
    const { act, client, reach } = await startEngine(job);
    const script = async (text) => (await client.post(`${JOB}/script`, { engine: 'groovy', script: text })).text;
    const state =
      'rawOut.print([job.jobStatusDescription, job.launchable, job.running, job.pausable, job.unpausable, job.uriTotalsReport()])';
    await act('build');
    expect(await script(state)).to.contain('[Ready, true, false, false, false, 0 downloaded + 0 queued = 0 total]');
    await act('launch');
    await reach('Active: PAUSED');
    expect(await script(state)).to.contain('[Active: PAUSED, false, true, false, true, 0 downloaded + 1 queued = 1');
    await act('terminate');
    await reach('Finished: ABORTED');
    expect(await script(state)).to.contain('[Finished: ABORTED, false, false, false, false, ');
    expect(await script('frontier.reportTo(rawOut)')).to.contain('Last state: FINISH');
  });

  it('ends if it is terminated while its launch is still reading the seeds', async () => {
    const site = await startSite({});
    const job = await makeJob({ seeds: Array.from({ length: 300_000 }, (_, n) => site.url(`/${n}`)) });
    const { act, call, reach } = await startEngine(job);
    await act('build');
    const launched = act('launch');
    await until(async () => (await call('status')).status !== 'Ready');
    await act('terminate');
    await launched;
    await reach('Finished: ABORTED');
    expect(site.paths()).to.deep.equal([]);
    await act('teardown');
    expect((await call('status')).isResumable).to.equal(false);
  });

  it('makes -r fail if its process is interrupted', async () => {
    const site = await startSite(() => () => {});
    const { run } = await startEngine(await makeJob({ seeds: [site.url()] }), ['-r', 'job']);
    await until(() => site.requests.length > 0);
    execFileSync('pkill', ['-P', String(run.child.pid)]);
    expect((await run.ended).code).to.equal(1);
  });

  it('is killed if it stays silent after a teardown, and can then be continued', async function () {
    this.timeout(120_000);
    const site = await startSite({});
    const job = await makeJob({ seeds: [site.url()] });
    const { act, call, reach, run } = await startEngine(job);
    await act('launch');
    await reach('Active: PAUSED');
    await sleep(1000);
    const pid = String(execFileSync('pgrep', ['-P', String(run.child.pid)])).trim();
    process.kill(Number(pid), 'SIGSTOP');
    afterTest(() => spawnSync('kill', ['-CONT', pid]));
    expect(await refusalOf(act('teardown'))).to.contain('still ending');
    await until(async () => (await call('status')).status === 'Unbuilt', 90_000);
    expect(job.read('job.log')).to.contain("The job's process ended with SIGKILL");
    expect((await call('status')).isResumable).to.equal(true);
    await act('launch');
    await act('unpause');
    await reach('Finished: FINISHED');
    expect(site.paths()).to.contain('/');
  });
});
