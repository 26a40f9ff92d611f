import { constants } from 'node:os';
import { Option, type Command } from 'commander';
import { runJob, type Launch, type StartOptions } from '../engine/index.js';
import { loadJobFor, withJobOptions, type JobFlags } from './job-options.js';
import { openingLine, summaryOf } from './launch-texts.js';
import { ProgressDisplay } from './progress-display.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export function addRunCommand(program: Command): void {
  withJobOptions(program.command('run'))
    .description('crawl a job, or continue its unfinished launch')
    .option('--fresh', 'start a new launch even if the last one is unfinished')
    .addOption(
      new Option('--checkpoint <name>', 'start a new launch from a checkpoint, or from "latest"').conflicts('fresh'),
    )
    .action(run);
}

async function run(location: string, flags: JobFlags & StartOptions): Promise<void> {
  const job = await loadJobFor(location, flags);
  const display = new ProgressDisplay(process.stdout);
  let running: Launch | undefined;
  let signalled: (typeof SIGNALS)[number] | undefined;
  const interrupt = (signal: (typeof SIGNALS)[number]): void => {
    if (signalled === undefined)
      display.print('Stopping. Interrupt again to give up the URIs in progress; they stay queued.');
    signalled = signal;
    running?.interrupt();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const launch = await runJob(job, flags, {
      started(started) {
        running = started;
        display.print(openingLine(started));
        display.follow(started);
        if (signalled) started.interrupt();
      },
      alerted: (level, message) => display.print(level === 'INFO' ? message : `${level}: ${message}`, process.stderr),
    });
    display.stop();
    display.print(summaryOf(launch, flags));
    if (launch.isInterrupted) process.exitCode = 128 + constants.signals[signalled!];
  } finally {
    display.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
