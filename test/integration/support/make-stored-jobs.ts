// Writes the fixtures of stored-formats.test.ts for the format that the build writes:
//   node build.js && npx mocha --timeout 120000 test/integration/support/make-stored-jobs.ts
// Once a format has been released, its fixtures must never be written again.
import { expect } from 'chai';
import { inheritrix } from './command.js';
import { until } from './fixtures.js';
import { makeJob } from './job.js';
import { packJob, startStoredSite, STORED } from './stored-job.js';

const recrawlBeans = {
  uriLoader: 'PersistLoadProcessor',
  fetchHistory: 'FetchHistoryProcessor',
  uriStorer: 'PersistStoreProcessor',
  digests: 'BdbContentDigestHistory',
  digestLoader: 'ContentDigestHistoryLoader',
  digestStorer: 'ContentDigestHistoryStorer',
};
const spec = {
  seeds: ['http://old.test/0'],
  settings: { 'seeds.sourceTagSeeds': true, 'warcWriter.template': 'stored-${serialno}' },
  beans: Object.entries(recrawlBeans)
    .map(([id, name]) => `<bean id="${id}" class="org.archive.modules.recrawl.${name}"/>`)
    .join('\n'),
  after: {
    preconditions: 'uriLoader',
    fetchHttp: ['fetchHistory', 'digestLoader'],
    warcWriter: ['uriStorer', 'digestStorer'],
  },
};

it('packs a killed launch with a checkpoint and history, and an import of it', async () => {
  let heldPage;
  const { site, flags } = await startStoredSite((page) => page === heldPage);
  const job = await makeJob(spec);
  const crawlTo = async (page, further = []) => {
    heldPage = page;
    const run = job.start([...flags, ...further]);
    await until(() => site.paths().includes(`http://site.test/${page}`));
    return run;
  };
  await (await crawlTo(STORED.checkpointAt, ['--set', 'checkpointService.checkpointOnShutdown=true'])).kill('SIGINT');
  const run = await crawlTo(STORED.killedAt);
  await until(() => job.crawlLog().some(({ url }) => url === `http://site.test/${STORED.killedAt - 1}`));
  for (let round = 0; round < 2; round++) await job.committed();
  await run.kill();
  const format = `format-${job.read('state/inheritrix/format').trim()}`;
  packJob(job, `${format}-killed`);

  const importer = await makeJob(spec);
  const { code, output } = await inheritrix(['import', importer.folder, job.path('latest/logs')]);
  expect(code, output).to.equal(0);
  packJob(importer, `${format}-imported`);
});
