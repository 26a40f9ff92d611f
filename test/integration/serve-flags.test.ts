import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { inheritrix, makeJob, start, startSite, temporaryFolder, until } from './support/index.js';

describe('the flags of serve', () => {
  /** It ends by itself, for want of the job. */
  const serve = (...flags) => inheritrix(['-a', 'pw', '-p', '0', '-r', 'none', ...flags], { cwd: temporaryFolder() });

  it('get a warning for a proxy port without a host', async () => {
    expect((await serve('--proxy-port', '3128')).stderr).to.contain('--proxy-port has no effect');
    expect((await serve()).stderr).not.to.contain('warning');
  });
});

describe('serve -r', () => {
  const runOne = (job, ...flags) =>
    inheritrix(['-a', 'pw', '-p', '0', '-j', dirname(job.folder), job.dns.flag, '-r', 'job', ...flags], {
      cwd: dirname(job.folder),
    });

  it('exits as run does if another process has the job', async () => {
    const site = await startSite(() => () => {});
    const job = await makeJob({ seeds: [site.url()] });
    start(['run', job.folder, job.dns.flag]);
    await until(() => site.requests.length > 0);
    expect((await runOne(job)).code).to.equal(3);
  });

  it('takes a job log that cannot be written for a fault', async () => {
    const job = await makeJob({ seeds: [(await startSite({})).url()] });
    mkdirSync(join(job.folder, 'job.log'));
    expect((await runOne(job)).code).to.equal(1);
  });

  it('tells bad input from a fault', async () => {
    const job = await makeJob({ seeds: [(await startSite({})).url()] });
    expect((await runOne(job, '-c', 'cp-none')).code).to.equal(2);
    writeFileSync(join(job.folder, 'scratch'), '');
    const ofRun = await inheritrix(['run', job.folder, job.dns.flag]);
    expect([(await runOne(job)).code, ofRun.code]).to.eql([1, 1]);
  });
});
