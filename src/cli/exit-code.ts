import { ConfigError, formatProblem, ValueError } from '../container/index.js';
import { isOutOfSpace } from '../crawl/index.js';
import { LaunchError } from '../engine/index.js';
import { KafkaError } from '../kafka/index.js';
import { SourceError } from '../sources/source-error.js';
import { describeDeniedAccess } from './denied-access.js';
import { printable } from './printable.js';

/** A crawl that a signal ends exits with 128 plus the signal's number. */
export const ExitCode = { Done: 0, Failed: 1, BadInput: 2, StateRefused: 3 } as const;

/** A command line that cannot be carried out. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** Tells the user what went wrong, and returns the exit code for it. */
export function explainFailure(error: unknown): number {
  if (error instanceof ConfigError) {
    const count = error.problems.length;
    for (const problem of error.problems) console.error(printable(formatProblem(problem, process.cwd())));
    console.error(`\nThe job has ${count === 1 ? 'one error' : `${count} errors`}.`);
    return ExitCode.BadInput;
  }
  if (error instanceof ValueError) {
    console.error(printable(error.message));
    return ExitCode.BadInput;
  }
  if (error instanceof KafkaError) {
    console.error(printable(error.message));
    return error.code === 'ACCESS' ? ExitCode.BadInput : ExitCode.Failed;
  }
  const { message, stack, code } = error as NodeJS.ErrnoException;
  if (error instanceof LaunchError || error instanceof UsageError || error instanceof SourceError) {
    console.error(printable(message));
    return code === undefined || code.startsWith('ERR_NO_') ? ExitCode.BadInput : ExitCode.StateRefused;
  }
  if (code === 'ERR_STORE_DAMAGED') {
    console.error(printable(`The state is damaged: ${message}. Put the file back, then run the same command.`));
    return ExitCode.StateRefused;
  }
  if (isOutOfSpace(error)) {
    const remedy = 'Make room, then run the same command. To continue a launch, leave out --fresh and --checkpoint.';
    console.error(printable(`The disk is full (${message}). ${remedy}`));
    return ExitCode.Failed;
  }
  // An error without a code is a fault of ours, and its stack is what a bug report needs.
  console.error(printable(`inheritrix failed: ${code === undefined ? stack : message}`));
  for (const line of describeDeniedAccess(error)) console.error(printable(line));
  return ExitCode.Failed;
}
