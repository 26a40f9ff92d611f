import { basename } from 'node:path';
import type { JobDetails, JobSummary } from '../api-types.js';
import { fileUrlOf } from '../files/file-url.js';
import { listWarcs } from '../jobs/list-warcs.js';
import type { ManagedJob } from '../jobs/managed-job.js';
import { tailOrReason } from '../read-tail.js';

const JOB_LOG_LINES = 20;

export function summaryOf(job: ManagedJob): JobSummary {
  const { isResumable, last } = job.history();
  const { name, description: status, actions, isProfile } = job;
  const progress = job.isLaunchable ? undefined : job.status!.progress;
  return {
    name,
    status,
    state: job.status?.state,
    actions,
    isProfile,
    isResumable,
    isWaitingForDisk: (job.isRunning && job.status!.isWaitingForDisk) || undefined,
    lastLaunch: last?.toISOString(),
    progress,
  };
}

export async function detailsOf(job: ManagedJob): Promise<JobDetails> {
  const jobLog = await tailOrReason(job.logPath, JOB_LOG_LINES);
  const warcs = listWarcs(job);
  return {
    ...summaryOf(job),
    config: basename(job.config),
    checkpoints: job.status?.checkpoints ?? [],
    reports: job.isLaunchable ? [] : job.status!.reports,
    warcs: warcs.files.map(({ path, bytes }) => ({ name: basename(path), bytes, url: fileUrlOf(job, path) })),
    warcsFault: warcs.fault,
    jobLog,
    blocks: job.status?.blocks ?? [],
    history: job.samples,
  };
}
