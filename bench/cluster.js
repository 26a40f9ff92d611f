// npm run bench:cluster: what a URL costs a node and the broker, beside the same crawl without a cluster.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Argument } from 'commander';
import { benchCommand, megabytes, positiveNumber, runCommand } from './command-line.js';
import { startChild } from './harness/children.js';
import { engines } from './harness/engines.js';
import { freePort } from './harness/free-port.js';
import { getPages } from './harness/get-pages.js';
import { makeJob } from './harness/make-job.js';
import { measure, withWeb } from './harness/measure.js';
import { runEngine } from './harness/run-engine.js';
import { servePages } from './harness/serve-pages.js';
import { cacheFolder, findTool, HarnessError } from './harness/tools.js';
import { workloads } from './workloads.js';

const BROKER_SCRIPT = fileURLToPath(new URL('../scripts/kafka-broker.sh', import.meta.url));
const TICKS_PER_SECOND = 100;

async function startBroker(engine) {
  findTool('java');
  const folder = join(cacheFolder(), 'kafka');
  rmSync(folder, { recursive: true, force: true });
  const [port, controller] = [await freePort(), await freePort()];
  const settings = [
    `listeners=PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controller}`,
    `controller.quorum.voters=1@127.0.0.1:${controller}`,
    'group.initial.rebalance.delay.ms=0',
  ];
  const outputFile = `${folder}.txt`;
  const { child, ended } = startChild([BROKER_SCRIPT, folder, String(port), ...settings], { outputFile });
  const flags = ['--cluster', `127.0.0.1:${port}`];
  while (spawnSync(process.execPath, [engine.script, 'cluster', 'status', 'none', ...flags]).status !== 2) {
    if (child.exitCode !== null) throw new HarnessError(`Kafka did not start. See ${outputFile}`);
    await sleep(500);
  }
  return {
    flags,
    stop: () => (child.kill('SIGKILL'), ended),
    cpuSeconds() {
      const [user, system] = readFileSync(`/proc/${child.pid}/stat`, 'latin1').split(' ').slice(13, 15);
      return (Number(user) + Number(system)) / TICKS_PER_SECOND;
    },
    bytesOf: (topic) =>
      readdirSync(folder, { recursive: true })
        .filter((name) => name.includes(topic) && name.endsWith('.log'))
        .reduce((sum, name) => sum + statSync(join(folder, name)).size, 0),
  };
}

function timeInJobLog(job, text) {
  const lines = existsSync(join(job, 'job.log')) ? readFileSync(join(job, 'job.log'), 'utf8').split('\n') : [];
  return Date.parse(lines.find((line) => line.includes(text))?.split(' ')[0]);
}

/** The crawl stays alive when it is empty, so that a new node can then be timed as it takes all of it over. */
async function compareOn(name, { seeds, settings }, web, engine, broker, limitSeconds) {
  const node = {
    ...engine,
    commandFor: (...args) => [...engine.commandFor(...args), ...broker.flags, '--cluster-name', name],
  };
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
