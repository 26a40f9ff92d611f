import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeJob } from './make-job.js';
import { bytesIn, readLaunch, readProgress } from './read-launch.js';
import { runEngine } from './run-engine.js';
import { cacheFolder, HarnessError } from './tools.js';

/** Makes a job, crawls it and gives its figures. The logs are kept, and the bulky output is not. */
export async function measure(engine, web, { name, seeds, settings, beans, until, limitSeconds }) {
  const job = join(cacheFolder('jobs', engine.name), name);
  makeJob(job, web, { seeds, settings, beans });
  const isEnough = until && ((usage) => until({ ...usage, ...readProgress(job) }));
  const run = await runEngine(engine, job, web, { until: isEnough, limitSeconds });
  const launch = await readLaunch(job);
  if (launch.firstFetchAt === Infinity) throw new HarnessError(`${engine.name} fetched nothing. See ${job}`);
  const stateBytes = bytesIn(job, 'state');
  for (const bulky of ['state', 'scratch', 'latest/warcs']) rmSync(join(job, bulky), { recursive: true, force: true });
  return {
    ...run,
    ...launch,
    ...readProgress(job),
    stateBytes,
    rate: launch.captures.size / run.seconds,
    firstFetchSeconds: (launch.firstFetchAt - run.startedAt) / 1000,
  };
}

/** Runs `use` on a test web, and stops the web whatever happens. */
export async function withWeb(starting, use) {
  const web = await starting;
  try {
    return await use(web);
  } finally {
    await web.stop();
  }
}
