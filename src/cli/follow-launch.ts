import { constants } from 'node:os';
import { runJob, type Job, type Launch, type StartOptions } from '../engine/index.js';
import { openingLine, summaryOf } from './launch-texts.js';
import { ProgressDisplay } from './progress-display.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Runs a job in the terminal: with progress, a summary, and a clean end on a signal. */
export async function followLaunch(job: Job, options: StartOptions): Promise<Launch> {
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
    const launch = await runJob(job, options, {
      started(started) {
        running = started;
        display.print(openingLine(started));
        display.follow(started);
        if (signalled) started.interrupt();
      },
      alerted: (level, message) => display.print(level === 'INFO' ? message : `${level}: ${message}`, process.stderr),
    });
    display.stop();
    display.print(summaryOf(launch, options));
    if (launch.isInterrupted) process.exitCode = 128 + constants.signals[signalled!];
    return launch;
  } finally {
    display.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
