import type { Command } from 'commander';
import { formatProblem, type Problem } from '../container/index.js';
import { checkJob, LaunchError, type Verdict } from '../engine/index.js';
import { ExitCode } from './exit-code.js';
import { jobOptionsOf, withJobOptions, type JobFlags } from './job-options.js';
import { printLine } from './print.js';
import { printable } from './printable.js';

export function addCheckCommand(program: Command): void {
  withJobOptions(program.command('check'))
    .description('say whether a job will run, without writing or fetching anything')
    .option('--json', 'print the findings as JSON')
    .action(check);
}

async function check(location: string, flags: JobFlags & { json?: boolean }): Promise<void> {
  const verdict = await checkJob(location, jobOptionsOf(flags)).catch((error: unknown): Verdict => {
    // A program that asked for JSON gets JSON even when there is no job.
    if (!flags.json || !(error instanceof LaunchError)) throw error;
    const errors = [{ file: location, line: 0, message: error.message }];
    return { loads: false, launches: false, errors, warnings: [], notes: [] };
  });
  printLine(flags.json ? JSON.stringify(asJson(verdict), undefined, 2) : printable(asText(verdict)));
  if (!verdict.loads) process.exitCode = ExitCode.BadInput;
}

function asJson(verdict: Verdict): object {
  const unknownClasses = verdict.errors.flatMap(({ className, file, line }) =>
    className ? [{ className, file, line }] : [],
  );
  return { ...verdict, unknownClasses };
}

function asText(verdict: Verdict): string {
  const list = (label: string, problems: readonly Problem[]) =>
    problems.map((problem) => {
      const effect = problem.kind === 'launch' ? ' (stops a launch)' : '';
      return `${label}${effect}: ${formatProblem(problem, process.cwd())}\n`;
    });
  const lines = [
    ...list('note', verdict.notes),
    ...list('warning', verdict.warnings),
    ...list('error', verdict.errors),
  ];
  return `${lines.join('')}${lines.length > 0 ? '\n' : ''}${conclusionOf(verdict)}`;
}

function conclusionOf({ loads, launches, errors, warnings }: Verdict): string {
  const count = (number: number, noun: string) => (number === 1 ? `one ${noun}` : `${number} ${noun}s`);
  if (!loads) {
    const unknown = new Set(errors.flatMap(({ className }) => className ?? [])).size;
    const classes =
      unknown === 0 ? '' : ` It names ${unknown === 1 ? 'one unknown class' : `${unknown} unknown classes`}.`;
    return `The job does not load: it has ${count(errors.length, 'error')}.${classes}`;
  }
  const obstacles = warnings.filter(({ kind }) => kind === 'launch').length;
  if (!launches) return `The job loads, but ${count(obstacles, 'problem')} would stop a launch.`;
  return `The job loads and is ready to run${warnings.length > 0 ? `, with ${count(warnings.length, 'warning')}` : ''}.`;
}
