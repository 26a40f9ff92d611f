import { Refusal } from '../refusal.js';
import type { JobList } from './job-list.js';
import type { ManagedJob } from './managed-job.js';

export interface JobAction {
  action: string;
  checkpoint?: string;
  fresh?: boolean;
}

/** Carries out one of Heritrix's actions. `unbuiltStatus` refuses those that need a built job. */
export async function actOnJob(
  jobs: JobList,
  job: ManagedJob,
  { action, checkpoint, fresh }: JobAction,
  unbuiltStatus = 409,
): Promise<void> {
  switch (action) {
    case 'build':
    case 'validate':
    case 'instantiate':
      return job.build();
    case 'launch':
      return job.launch({ checkpoint: checkpoint || undefined, fresh });
    case 'pause':
    case 'unpause':
    case 'checkpoint':
      return job.built(unbuiltStatus).call(action);
    case 'terminate':
      return job.built().call(action);
    case 'teardown':
      if (await job.teardown()) return;
      throw new Refusal(
        409,
        'The crawl is still ending. The teardown follows; ask again to give up the URIs in progress.',
      );
    case 'delete':
      return jobs.delete(job);
    default:
      throw new Refusal(400, `There is no action "${action}".`);
  }
}
