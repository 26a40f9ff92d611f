import type { JobStatus } from '../job/job-status.js';
import type { ManagedJob } from '../jobs/managed-job.js';

type Metric = [name: string, help: string, label: string, read: (status: JobStatus) => number | Record<string, number>];

const byQueueState = ({ queues = {} }: JobStatus): Record<string, number> =>
  Object.fromEntries(
    Object.entries(queues).flatMap(([name, count]) =>
      /^(total|active)/.test(name) ? [] : [[name.replace('Queues', ''), count]],
    ),
  );

const METRICS: Metric[] = [
  ['state', 'It is 1 for the state that the job is in.', 'state', ({ state }) => ({ [state]: 1 })],
  [
    'uris_finished_total',
    'URIs that are done with.',
    'result',
    ({ progress: { succeeded, failed, disregarded } }) => ({ succeeded, failed, disregarded }),
  ],
  ['uris_discovered_total', 'Distinct URIs that were queued.', '', ({ progress }) => progress.discovered],
  ['uris_queued', 'URIs that wait or are in progress.', '', ({ progress }) => progress.queued],
  ['replies_total', 'Replies by their status.', 'code', ({ progress }) => progress.statusCodes],
  ['crawled_bytes_total', 'The size of the replies.', '', ({ progress }) => progress.bytes],
  ['queues', 'Queues by their state.', 'state', byQueueState],
  ['toes_busy', 'URIs in progress.', '', ({ progress }) => progress.busyToes],
  ['alerts_total', 'Warnings and worse.', '', ({ progress }) => progress.alerts],
  ['crawling_seconds_total', 'Time spent crawling, without pauses.', '', ({ progress }) => progress.elapsedMs / 1000],
];

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** The built jobs in Prometheus's text format. The label is `crawl`, since Prometheus has its own use for `job`. */
export function metricsOf(jobs: readonly ManagedJob[]): string {
  const lines = METRICS.flatMap(([short, help, label, read]) => {
    const name = `inheritrix_${short}`;
    const samples = jobs.flatMap(({ name: job, status }) => {
      const value = status ? read(status) : {};
      if (typeof value === 'number') return `${name}{crawl=${quoted(job)}} ${value}`;
      return Object.entries(value).map(
        ([key, count]) => `${name}{crawl=${quoted(job)},${label}=${quoted(key)}} ${count}`,
      );
    });
    return [`# HELP ${name} ${help}`, `# TYPE ${name} ${short.endsWith('_total') ? 'counter' : 'gauge'}`, ...samples];
  });
  return `${lines.join('\n')}\n`;
}
