// An operator's way with a crawl that is paused, limited or ended.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { makeJob, startTreeSite, until } from '../support/index.js';
import { startEngine } from './start-engine.js';

describe('a crawl in the engine', () => {
  it('has all its seeds queued when it pauses at the start, and lists them when it is terminated', async () => {
    const seeds = Array.from({ length: 20_000 }, (_, page) => `http://site.invalid/${page}`);
    const job = await makeJob({ seeds, settings: { 'frontier.dumpPendingAtClose': true } });
    const { act, reach } = await startEngine(job);
    for (const action of ['launch', 'terminate']) await act(action);
    await reach('Finished: ABORTED');
    expect(job.crawlLog().map(({ url }) => url)).to.eql(seeds);
  });

  it('stays paused for an operator who asked for that during a low disk pause', async () => {
    const site = await startTreeSite(1);
    const job = await makeJob({
      seeds: [site.url()],
      beans: '<bean id="monitor" class="org.archive.crawler.monitor.DiskSpaceMonitor"/>',
      settings: { 'monitor.pauseThresholdMiB': 2 ** 40 },
    });
    const { act, call, reach } = await startEngine(job);
    for (const action of ['launch', 'unpause']) await act(action);
    await until(() => job.read('job.log').includes('Low Disk Pause'));
    await act('pause');
    await call('settings', { path: 'monitor.pauseThresholdMiB', value: 0 });
    // It looks every five seconds.
    await sleep(6000);
    expect(site.paths()).to.eql([]);
    expect(job.read('job.log')).not.to.contain('only at launch');
    await act('unpause');
    await reach('Finished: FINISHED');
  });
});
