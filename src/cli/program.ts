import { Command, CommanderError } from 'commander';
import { VERSION } from '../crawl/index.js';
import { addBeansCommand } from './beans-command.js';
import { addCheckCommand } from './check-command.js';
import { addClusterCommand } from './cluster-command.js';
import { addCompareCommand } from './compare-command.js';
import { explainFailure, ExitCode } from './exit-code.js';
import { addExplainCommand } from './explain-command.js';
import { addExtractCommand } from './extract-command.js';
import { addImportCommand } from './import-command.js';
import { addNewCommand } from './new-command.js';
import { addRecordsCommand } from './records-command.js';
import { addReplayCommand } from './replay-command.js';
import { addRunCommand } from './run-command.js';
import { addScrapeCommand } from './scrape-command.js';
import { addServeCommand, withImpliedServe } from './serve-command.js';
import { addWaczCommand } from './wacz-command.js';

const program = new Command('inheritrix')
  .description('An archival web crawler that runs Heritrix 3 jobs unchanged.')
  .version(VERSION)
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();
addRunCommand(program);
addServeCommand(program);
addClusterCommand(program);
addNewCommand(program);
addCheckCommand(program);
addBeansCommand(program);
addImportCommand(program);
addCompareCommand(program);
addReplayCommand(program);
addExplainCommand(program);
addExtractCommand(program);
addScrapeCommand(program);
addRecordsCommand(program);
addWaczCommand(program);

// A reader that has gone, as after `| head`, must not end a crawl.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync(withImpliedServe(process.argv.slice(2)), { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? ExitCode.Done : ExitCode.BadInput;
  else await exitWith(explainFailure(error));
}

/** A failed crawl does not stop its beans, whose sockets and timers would keep the process alive. */
async function exitWith(code: number): Promise<never> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((resolve) => stream.write('', resolve));
  process.exit(code);
}
