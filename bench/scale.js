// npm run bench:scale: how inheritrix alone bears very large jobs.
import { Argument } from 'commander';
import { benchCommand, megabytes, positiveNumber, runCommand } from './command-line.js';
import { engines } from './harness/engines.js';
import { measure } from './harness/measure.js';
import { startBroker } from './harness/start-broker.js';
import { HarnessError } from './harness/tools.js';
import { queued, seeds, writes } from './scale/backlog.js';
import { inline, prefixes, sheets } from './scale/configs.js';
import { download } from './scale/download.js';
import { history } from './scale/history.js';
import { startup } from './scale/startup.js';
import { state } from './scale/state.js';
import { toes } from './scale/toes.js';
import { workers } from './scale/workers.js';

const cases = { startup, seeds, queued, writes, state, workers, download, toes, history, inline, prefixes, sheets };

const MANY_WORKERS = 8;

async function runCases(names, options) {
  const fits = (name) => !(cases[name].startsItsOwnRuns && (options.perWorker || options.cluster));
  const unfit = names.find((name) => !fits(name));
  if (unfit) throw new HarnessError(`The case ${unfit} takes neither --per-worker nor --cluster.`);
  for (const name of names.length > 0 ? names : Object.keys(cases).filter(fits)) {
    const count = Math.ceil(options.size ?? cases[name].defaultSize);
    console.log(`${name}: ${count} ${cases[name].unit}`);
    if (options.perWorker) await measurePerWorker(name, count, options);
    else await runCase(name, count, options);
  }
}

async function measurePerWorker(name, count, options) {
  const peakWith = (workers) => {
    console.log(` workers: ${workers}`);
    return runCase(name, count, { ...options, set: { ...options.set, 'crawlController.workerThreads': workers } });
  };
  const [one, many] = [await peakWith(1), await peakWith(MANY_WORKERS)];
  console.log(` each further worker adds ${megabytes((many - one) / (MANY_WORKERS - 1))}`);
}

/** Returns the highest peak of its crawls. */
async function runCase(name, count, { set, pages, limit, cluster }) {
  const engine = engines.inheritrix();
  const broker = cluster ? await startBroker(engine) : undefined;
  let peakBytes = 0;
  let crawls = 0;
  const crawl = async (web, job) => {
    const settings = { ...set, ...job.settings };
    const crawler = broker?.nodeOf(`${name}-${++crawls}`) ?? engine;
    const result = await measure(crawler, web, { ...job, name, settings, limitSeconds: limit });
    peakBytes = Math.max(peakBytes, result.peakBytes);
    return result;
  };
  const print = (line) => console.log(`  ${line}`);
  await cases[name].run(count, { engine, limit, set, pages, crawl, print }).finally(broker?.stop);
  return peakBytes;
}

const sizes = Object.entries(cases).map(
  ([name, { unit, defaultSize }]) => `  ${name.padEnd(10)}${defaultSize} ${unit}`,
);

await runCommand(
  benchCommand('npm run bench:scale --')
    .addArgument(new Argument('[cases...]', 'all, unless some are named').choices(Object.keys(cases)))
    .option('--size <number>', "the amount of work, in the case's own unit", positiveNumber)
    .option(
      '--per-worker',
      `run with one worker and with ${MANY_WORKERS}, and give the memory that each further one adds`,
    )
    .option('--cluster', 'crawl as the only node of a cluster, beside its broker. This needs Java and Maven')
    .addHelpText('after', `\nDefault sizes:\n${sizes.join('\n')}`)
    .action(runCases),
);
