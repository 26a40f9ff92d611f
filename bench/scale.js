// npm run bench:scale: how inheritrix alone bears very large jobs.
import { Argument } from 'commander';
import { benchCommand, positiveNumber, runCommand } from './command-line.js';
import { engines } from './harness/engines.js';
import { measure } from './harness/measure.js';
import { queued, seeds, writes } from './scale/backlog.js';
import { inline, prefixes, sheets } from './scale/configs.js';
import { download } from './scale/download.js';
import { history } from './scale/history.js';
import { startup } from './scale/startup.js';
import { toes } from './scale/toes.js';
import { workers } from './scale/workers.js';

const cases = { startup, seeds, queued, writes, workers, download, toes, history, inline, prefixes, sheets };

async function runCases(names, { size, set, pages, limit }) {
  const engine = engines.inheritrix();
  for (const name of names.length > 0 ? names : Object.keys(cases)) {
    const { unit, defaultSize, run } = cases[name];
    const count = Math.ceil(size ?? defaultSize);
    console.log(`${name}: ${count} ${unit}`);
    await run(count, {
      engine,
      limit,
      pages,
      crawl: (web, job) =>
        measure(engine, web, { ...job, name, settings: { ...set, ...job.settings }, limitSeconds: limit }),
      print: (line) => console.log(`  ${line}`),
    });
  }
}

const sizes = Object.entries(cases).map(
  ([name, { unit, defaultSize }]) => `  ${name.padEnd(10)}${defaultSize} ${unit}`,
);

await runCommand(
  benchCommand('npm run bench:scale --')
    .addArgument(new Argument('[cases...]', 'all, unless some are named').choices(Object.keys(cases)))
    .option('--size <number>', "the amount of work, in the case's own unit", positiveNumber)
    .addHelpText('after', `\nDefault sizes:\n${sizes.join('\n')}`)
    .action(runCases),
);
