import { setTimeout as sleep } from 'node:timers/promises';
import { ValueError } from '../container/index.js';
import { LaunchError } from '../engine/index.js';
import { ABNORMAL_EXIT } from './job/job-status.js';
import type { JobList } from './jobs/job-list.js';
import { Refusal } from './refusal.js';

const POLL_MS = 100;
/** The system's and the store's. */
const FAULT_CODE = /^(E[A-Z]+$|ERR_STORE_)/;

/** Launches a job without a pause, and gives whether it came to an orderly end. */
export async function runOneJob(jobs: JobList, name: string, checkpoint: string | undefined): Promise<boolean> {
  try {
    const job = jobs.get(name);
    await job.launch({ checkpoint });
    if (job.status?.state === 'PAUSED') await job.built().call('unpause');
    while (job.isRunning) await sleep(POLL_MS, undefined, { ref: false });
    console.log(`${name}: ${job.description}`);
    return job.status?.exitStatus !== ABNORMAL_EXIT && !job.history().isUnfinished;
  } catch (error) {
    throw error instanceof Refusal ? revived(error) : error;
  }
}

/** The error as `run` would have met it, so that the exit code is the same. */
function revived({ message, origin }: Refusal): Error {
  if (origin?.name === 'LaunchError') return new LaunchError(origin.code as LaunchError['code'], message);
  return FAULT_CODE.test(origin?.code ?? '') ? Object.assign(new Error(message), origin) : new ValueError(message);
}
