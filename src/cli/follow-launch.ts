import { constants } from 'node:os';
import { runJob, type Job, type Launch, type StartOptions } from '../engine/index.js';
import { openingLine, summaryOf } from './launch-texts.js';
import { ProgressDisplay } from './progress-display.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** By then the URIs in progress have been given up. */
const SLOW_STOP_MS = 5000;

/** Runs a job in the terminal: with progress, a summary, and a clean end on a signal. */
export async function followLaunch(job: Job, options: StartOptions): Promise<Launch> {
  const display = new ProgressDisplay(process.stdout);
  let running: Launch | undefined;
  let signalled: (typeof SIGNALS)[number] | undefined;
  let slowStop: NodeJS.Timeout | undefined;
  let mayHurry = false;
  const offerHurry = (): void => {
    // A replay has no next run, nor has a launch that was ending by itself.
    mayHurry = running!.isInterrupted && !job.trial;
    if (mayHurry)
      display.print('Still stopping. Interrupt again to leave long reports and unsent messages to the next run.');
  };
  const interruptLaunch = (launch: Launch): void => {
    slowStop ??= setTimeout(offerHurry, SLOW_STOP_MS);
    launch.controls.isHurried = mayHurry;
    launch.interrupt();
  };
  const interrupt = (signal: (typeof SIGNALS)[number]): void => {
    if (signalled === undefined)
      display.print('Stopping. Interrupt again to give up the URIs in progress; they stay queued.');
    signalled = signal;
    if (running) interruptLaunch(running);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const launch = await runJob(job, options, {
      started(started) {
        running = started;
        display.print(openingLine(started));
        display.follow(started);
        if (signalled) interruptLaunch(started);
      },
      alerted: (level, message) => display.print(level === 'INFO' ? message : `${level}: ${message}`, process.stderr),
    });
    display.stop();
    display.print(summaryOf(launch, options));
    if (launch.isInterrupted) process.exitCode = 128 + constants.signals[signalled!];
    return launch;
  } finally {
    clearTimeout(slowStop);
    display.stop();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
