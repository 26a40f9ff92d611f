// npm run conformance: holds inheritrix against released Java Heritrix.
import { Argument, Command } from 'commander';
import { positiveNumber, runCommand } from '../../bench/command-line.js';
import { checkSites } from './crawled-sites.js';
import { checkGenerated, GENERATED } from './generated-cases.js';
import { checkRecorded } from './recorded-cases.js';

const PARTS = {
  sites: checkSites,
  ...Object.fromEntries(Object.keys(GENERATED).map((name) => [name, (options) => checkGenerated(name, options)])),
  recorded: checkRecorded,
};

await runCommand(
  new Command('npm run conformance --')
    .addArgument(new Argument('[parts...]', 'all, unless some are named').choices(Object.keys(PARTS)))
    .option('--seed <number>', 'generate other input', positiveNumber, 1)
    .option('--scale <factor>', 'multiply the amount of generated input', positiveNumber, 1)
    .option('--record', "write Heritrix's answers into the fixtures of npm test")
    .action(async (names, options) => {
      for (const name of names.length > 0 ? names : Object.keys(PARTS))
        if (!(await PARTS[name](options))) process.exitCode = 1;
    }),
);
