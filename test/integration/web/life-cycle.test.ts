import { symlinkSync } from 'node:fs';
import { expect } from 'chai';
import { makeJob, startSite, temporaryFolder, until } from '../support/index.js';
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
});
