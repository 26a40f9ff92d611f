// npm run bench:cluster: what a URL costs a node and the broker, beside the same crawl without a cluster.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument } from 'commander';
import { benchCommand, megabytes, positiveNumber, runCommand } from './command-line.js';
import { engines } from './harness/engines.js';
import { getPages } from './harness/get-pages.js';
import { makeJob } from './harness/make-job.js';
import { measure, withWeb } from './harness/measure.js';
import { runEngine } from './harness/run-engine.js';
import { servePages } from './harness/serve-pages.js';
import { startBroker } from './harness/start-broker.js';
import { cacheFolder } from './harness/tools.js';
import { workloads } from './workloads.js';

function timeInJobLog(job, text) {
  const lines = existsSync(join(job, 'job.log')) ? readFileSync(join(job, 'job.log'), 'utf8').split('\n') : [];
  return Date.parse(lines.find((line) => line.includes(text))?.split(' ')[0]);
}

/** The crawl stays alive when it is empty, so that a new node can then be timed as it takes all of it over. */
async function compareOn(name, { seeds, settings }, web, engine, broker, limitSeconds) {
  const node = broker.nodeOf(name);
  const folder = join(cacheFolder('jobs', engine.name), name);
  const until = () => timeInJobLog(folder, ' EMPTY ') > 0;
  const job = {
    name,
    seeds: [...seeds],
    settings: { ...settings, 'crawlController.runWhileEmpty': true },
    until,
    limitSeconds,
  };
  const show = (label, { captures: { size }, rate, cpuSeconds, peakBytes, stateBytes }) =>
    console.log(
      `  ${label}: ${size} URLs, ${rate.toFixed(0)} URLs/s, ${((1000 * cpuSeconds) / size).toFixed(2)} ms of CPU and ` +
        `${(stateBytes / size).toFixed(0)} bytes of state each, peak ${megabytes(peakBytes)}`,
    );

  console.log(name);
  show('alone', await measure(engine, web, job));
  const cpuBefore = broker.cpuSeconds();
  const result = await measure(node, web, job);
  const perUrl = (amount) => amount / result.captures.size;
  show('as a node', result);
  const [uris, finished] = ['uris', 'finished'].map((topic) => perUrl(broker.bytesOf(`${name}.${topic}-`)).toFixed(0));
  const brokerMs = perUrl(1000 * (broker.cpuSeconds() - cpuBefore)).toFixed(2);
  console.log(
    `  broker, for each URL: ${brokerMs} ms of CPU, ${uris} bytes of URIs, ${finished} bytes of finished URIs`,
  );

  makeJob(folder, web, job);
  await runEngine(node, folder, web, job);
  const rebuildMs = timeInJobLog(folder, ' EMPTY ') - timeInJobLog(folder, ' partitions');
  console.log(`  a new node takes it over in ${rebuildMs} ms, ${perUrl(1000 * rebuildMs).toFixed(0)} µs for each URL`);
}

async function runWorkloads(names, { scale, set, pages, limit }) {
  const engine = engines.inheritrix();
  const sites = getPages(pages);
  const broker = await startBroker(engine);
  await withWeb(servePages(sites), async (web) => {
    for (const name of names.length > 0 ? names : ['broad', 'sites']) {
      const { seeds, settings } = workloads[name](sites, web, scale);
      await compareOn(name, { seeds, settings: { ...set, ...settings } }, web, engine, broker, limit);
    }
  }).finally(broker.stop);
}

await runCommand(
  benchCommand('npm run bench:cluster --')
    .addArgument(
      new Argument('[workloads...]', 'broad and sites, unless some are named').choices(Object.keys(workloads)),
    )
    .option('--scale <factor>', 'multiplies the number of hosts', positiveNumber, 1)
    .action(runWorkloads),
);
