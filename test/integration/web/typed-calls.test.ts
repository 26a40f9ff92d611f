import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import { links, makeJob, startSite, until } from '../support/index.js';
import { JOB, startEngine } from './start-engine.js';

const refusalOf = (call) =>
  call.then(
    () => 'not refused',
    ({ message }) => message,
  );

describe('the typed calls', () => {
  it('steer a crawl, and hold after the engine is killed', async () => {
    const site = await startSite(({ path }) =>
      path === '/' ? links('/a.pdf', '/b.pdf', '/page', '/trap/1') : path === '/page' ? links('/trap/2') : undefined,
    );
    const job = await makeJob({
      seeds: [site.url()],
      settings: { 'disposition.minDelayMs': 600_000, 'disposition.maxDelayMs': 600_000 },
    });
    let engine = await startEngine(job);
    await engine.act('launch');
    await engine.act('unpause');
    await until(
      async () =>
        (await engine.call('queued?uri=.*pdf')).count === 2 || ((await engine.call('queues/wake', {})) && false),
    );
    const [queue] = (await engine.call('queues')).rows;
    expect(queue.state).to.equal('snoozed');
    expect(queue.reason).to.contain('politeness');
    expect(Date.parse(queue.until)).to.be.above(Date.now() + 500_000);
    await engine.act('pause');

    expect(await engine.call('queued?uri=.*pdf&limit=1')).to.eql({ count: 2, uris: [site.url('/a.pdf')] });
    expect(await refusalOf(engine.call('queued/purge', { uri: '.*', qeue: 'x' }))).to.match(/^400 .*no field .*qeue/);
    expect(await refusalOf(engine.call('block', { pattern: '(' }))).to.match(/^400/);
    expect(await refusalOf(engine.call('settings', { path: 'disposition.minDelay', value: 0 }))).to.match(
      /^400 .*minDelayMs/,
    );
    expect((await engine.call('queued/purge', { uri: '.*pdf' })).count).to.equal(2);
    expect((await engine.call('block', { pattern: '.*/trap/.*' })).count).to.equal(1);
    await engine.call('seeds', { seeds: [site.url('/page', 'added.test'), site.url('/', 'www.gone.test')] });
    expect((await engine.call('block', { site: 'gone.test' })).count).to.equal(1);
    for (const path of ['disposition.minDelayMs', 'disposition.maxDelayMs'])
      await engine.call('settings', { path, value: 0 });
    await engine.call('settings', { path: 'fetchHttp.httpProxyPassword', value: 'hush' });
    await engine.call('sheets', {
      name: 'signed',
      settings: { 'metadata.operatorFrom': 'desk@operator.test' },
      sites: ['added.test'],
    });
    expect(await engine.call(`explain?url=${site.url('/trap/9')}`)).to.include({
      inScope: true,
      blockedBy: '.*/trap/.*',
    });
    expect((await engine.call('explain?url=http://added.test/')).sheets[0].name).to.equal('signed');

    await engine.run.kill();
    engine = await startEngine(job);
    expect(await engine.client.json('GET', JOB)).to.include({ statusDescription: 'Unbuilt', isResumable: true });
    await engine.act('launch');
    await engine.call('queues/wake', {});
    await engine.act('unpause');
    await engine.reach('Finished: FINISHED');

    expect(job.launches()).to.have.length(1);
    expect([site.paths('site.test'), site.paths('added.test'), site.paths('www.gone.test')]).to.eql([
      ['/', '/page'],
      ['/page'],
      [],
    ]);
    expect(site.requests.find(({ host }) => host === 'added.test').headers.from).to.equal('desk@operator.test');
    expect(job.read('job.log')).to.contain('Blocked gone.test').and.not.contain('hush');
    expect((await engine.call('hosts?search=added')).rows[0]).to.include({ host: 'added.test', remaining: 0 });
    expect((await engine.call('seeds?search=added')).rows[0].status).to.equal(200);
    expect((await engine.call('log?search=added.test&limit=50')).rows).to.have.length(
      job.crawlLog().filter(({ line }) => line.includes('added.test')).length,
    );
    expect((await engine.call('status')).isResumable).to.equal(false);
    expect((await engine.client.send('GET', '/metrics')).text).to.contain('inheritrix_uris_queued{crawl="job"} 0\n');
    expect((await engine.client.json('GET', '/engine/openapi.json')).paths['/engine/job/{job}/seeds']).to.have.keys(
      'get',
      'post',
    );
    expect((await engine.call(`explain?url=${site.url('/page')}`)).launch.entries[0].status).to.equal(200);
  });

  it('unblock a link, which is fetched when it is found again', async () => {
    const block = { pattern: '.*/news' };
    const site = await startSite(async ({ path }) => {
      if (path === '/second') await engine.call('unblock', block);
      return links('/news', '/second');
    });
    const job = await makeJob({ seeds: [site.url()], settings: { 'crawlController.pauseAtStart': true } });
    const engine = await startEngine(job);
    await engine.act('launch');
    await engine.reach('Active: PAUSED');
    await engine.call('block', block);
    await engine.act('unpause');
    await engine.reach('Finished: FINISHED');
    expect(site.paths()).to.eql(['/', '/second', '/news']);
  });

  it('leave the other jobs running when the process of one dies', async () => {
    const site = await startSite({ '/': 'fine' });
    const job = await makeJob({ seeds: [site.url()] });
    const { client, run, act, reach, call } = await startEngine(job);
    await client.post(JOB, { copyTo: 'other' });
    await act('launch');
    const doomed = Number(execFileSync('pgrep', ['-P', String(run.child.pid)]));
    await act('launch', '/engine/job/other');
    process.kill(doomed, 'SIGKILL');
    await reach('Finished: FINISHED_ABNORMAL');
    expect((await call('status')).isResumable).to.equal(true);

    await act('unpause', '/engine/job/other');
    await reach('Finished: FINISHED', '/engine/job/other');
    expect(site.paths()).to.eql(['/']);
    expect((await act('teardown')).status).to.equal('Unbuilt');
  });
});
