// npm run bench: crawls the same pages with released Java Heritrix and with inheritrix, and prints the ratios.
import { Argument, Option } from 'commander';
import { benchCommand, megabytes, positiveNumber, runCommand } from './command-line.js';
import { engines } from './harness/engines.js';
import { getPages } from './harness/get-pages.js';
import { measure, withWeb } from './harness/measure.js';
import { differingCaptures } from './harness/read-launch.js';
import { servePages } from './harness/serve-pages.js';
import { workloads } from './workloads.js';

const WARC_SIZE_TOLERANCE = 0.05;

async function compare(names, { only, scale, set, pages, limit }) {
  const contenders = (only ? [only] : Object.keys(engines)).map((name) => engines[name]());
  const sites = getPages(pages);
  await withWeb(servePages(sites), async (web) => {
    for (const name of names.length > 0 ? names : Object.keys(workloads)) {
      console.log(name);
      const results = [];
      for (const engine of contenders) {
        const { seeds, settings } = workloads[name](sites, web, scale);
        const job = { name, seeds, settings: { ...settings, ...set }, limitSeconds: limit };
        results.push(await measure(engine, web, job));
        console.log(`  ${engine.name.padEnd(11)}${figuresOf(results.at(-1))}`);
      }
      if (!only) printRatios(...results);
    }
  });
}

function figuresOf({ captures, seconds, rate, cpuSeconds, peakBytes, firstFetchSeconds, warcBytes }) {
  return [
    `${captures.size} URLs in ${seconds.toFixed(1)} s`,
    `${rate.toFixed(0)} URLs/s`,
    `${((1000 * cpuSeconds) / captures.size).toFixed(2)} ms CPU/URL`,
    `peak ${megabytes(peakBytes)}`,
    `first fetch at ${firstFetchSeconds.toFixed(2)} s`,
    `WARCs ${megabytes(warcBytes)}`,
  ].join(', ');
}

function printRatios(theirs, ours) {
  const ratio = (figure) => ours[figure] / theirs[figure];
  const differences = differingCaptures(theirs, ours);
  if (differences.length > 0) {
    refuse(
      `${differences.length} log lines differ (- Heritrix, + inheritrix)\n    ${differences.slice(0, 10).join('\n    ')}`,
    );
  } else if (!(Math.abs(ratio('warcBytes') - 1) <= WARC_SIZE_TOLERANCE)) {
    refuse(`the WARCs hold ${theirs.warcBytes} and ${ours.warcBytes} bytes`);
  } else {
    const [rate, cpu, memory, wait] = ['rate', 'cpuSeconds', 'peakBytes', 'firstFetchSeconds'].map((figure) =>
      ratio(figure).toFixed(2),
    );
    console.log(`  ratio      rate ${rate}, CPU ${cpu}, memory ${memory}, time to first fetch ${wait}`);
  }
}

function refuse(reason) {
  console.log(`  no ratio: ${reason}`);
  process.exitCode = 1;
}

await runCommand(
  benchCommand('npm run bench --')
    .addArgument(new Argument('[workloads...]', 'all, unless some are named').choices(Object.keys(workloads)))
    .option('--scale <factor>', 'multiply the number of hosts', positiveNumber, 1)
    .addOption(new Option('--only <engine>', 'run one engine, without ratios').choices(Object.keys(engines)))
    .action(compare),
);
