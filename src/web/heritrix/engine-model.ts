import { basename } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import { VERSION } from '../../crawl/index.js';
import type { JobList } from '../jobs/job-list.js';
import { instant } from './documents.js';

/** The release whose API this follows, then our own. */
const API_VERSION = `3.15.0+inheritrix.${VERSION}`;

export function heapReport(): object {
  const heap = getHeapStatistics();
  return { usedBytes: heap.used_heap_size, totalBytes: heap.total_heap_size, maxBytes: heap.heap_size_limit };
}

/** `url` is that of the engine, with a slash at its end. */
export const engineModel = (jobs: JobList, url: string): object => ({
  heritrixVersion: API_VERSION,
  heapReport: heapReport(),
  jobsDir: jobs.folder,
  jobsDirUrl: `${url}jobsdir/`,
  availableActions: ['rescan', 'add', 'create'],
  jobs: jobs.all.map((job) => {
    const [history, jobUrl] = [job.history(), `${url}job/${encodeURIComponent(job.name)}`];
    return {
      shortName: job.name,
      url: jobUrl,
      isProfile: job.isProfile,
      launchCount: history.count,
      lastLaunch: instant(history.last),
      hasApplicationContext: job.status !== undefined,
      statusDescription: job.description,
      isLaunchInfoPartial: history.isPartial,
      primaryConfig: job.config,
      primaryConfigUrl: `${jobUrl}/jobdir/${encodeURIComponent(basename(job.config))}`,
      crawlControllerState: job.status?.state,
      crawlExitStatus: job.status?.exitStatus,
      key: job.name,
      isResumable: history.isResumable || undefined,
    };
  }),
  profiles: jobs.profiles,
});
