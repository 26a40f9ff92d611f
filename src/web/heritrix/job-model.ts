import { uriTotals } from '../../engine/index.js';
import { formatDuration } from '../../java/index.js';
import { fileUrlOf } from '../files/file-url.js';
import type { JobStatus } from '../job/job-status.js';
import { listWarcs } from '../jobs/list-warcs.js';
import type { ManagedJob } from '../jobs/managed-job.js';
import { tailOrReason } from '../read-tail.js';
import { instant, real } from './documents.js';
import { heapReport } from './engine-model.js';

/** `url` is that of the job, with a slash at its end. */
export async function jobModel(job: ManagedJob, url: string): Promise<object> {
  const crawlLog = job.isLaunchable ? undefined : job.pathOf(/\.crawlLogPath$/);
  const [jobLogTail, crawlLogTail] = await Promise.all([
    tailOrReason(job.logPath, 5),
    crawlLog ? tailOrReason(crawlLog, 10) : undefined,
  ]);
  const [{ status }, history] = [job, job.history()];
  const alertLog = status && job.pathOf(/\.alertsLogPath$/);
  return {
    shortName: job.name,
    crawlControllerState: status?.state,
    crawlExitStatus: status?.exitStatus,
    statusDescription: job.description,
    availableActions: job.actions,
    launchCount: history.count,
    lastLaunch: instant(history.last),
    isProfile: job.isProfile,
    primaryConfig: job.config,
    primaryConfigUrl: url + fileUrlOf(job, job.config),
    url: url.slice(0, -1),
    jobLogTail,
    uriTotalsReport: status ? uriTotals(status.progress, status.progress.busyToes) : null,
    sizeTotalsReport: sizeTotals(
      status,
      listWarcs(job).files.reduce((sum, { bytes }) => sum + bytes, 0),
    ),
    rateReport: status ? rates(status) : null,
    loadReport: status ? load(status) : null,
    elapsedReport: status
      ? { elapsedMilliseconds: status.progress.elapsedMs, elapsedPretty: formatDuration(status.progress.elapsedMs) }
      : null,
    threadReport: status?.toes ? threads(status) : null,
    frontierReport: status?.queues
      ? { ...status.queues, lastReachedState: frontierState(status), queueReadiedCount: status.queues.readyQueues }
      : null,
    crawlLogTail: crawlLogTail ?? [],
    configFiles: (status?.paths ?? []).map((each) => ({
      ...each,
      url: url + fileUrlOf(job, each.path),
      editable: /\.(c?xml|txt|groovy)$/.test(each.path),
    })),
    isLaunchInfoPartial: history.isPartial,
    isRunning: job.isRunning,
    isLaunchable: job.isLaunchable,
    hasApplicationContext: status !== undefined,
    alertCount: status?.progress.alerts ?? 0,
    checkpointName: status?.checkpointName,
    checkpointFiles: status?.checkpoints ?? [],
    alertLogFilePath: alertLog,
    alertLogFileUrl: alertLog && fileUrlOf(job, alertLog),
    crawlLogFilePath: crawlLog,
    crawlLogFileUrl: crawlLog && fileUrlOf(job, crawlLog),
    reports: (status?.reports ?? []).map((className) => ({ className, shortName: className.replace(/Report$/, '') })),
    heapReport: heapReport(),
    isResumable: history.isResumable || undefined,
  };
}

function sizeTotals(status: JobStatus | undefined, sizeOnDisk: number): object {
  const { crawled, progress } = status ?? {};
  const totals = {
    dupByHash: crawled?.duplicateBytes ?? 0,
    dupByHashCount: crawled?.duplicateUris ?? 0,
    novel: crawled?.novelBytes ?? 0,
    novelCount: crawled?.novelUris ?? 0,
    notModified: crawled?.notModifiedBytes ?? 0,
    notModifiedCount: crawled?.notModifiedUris ?? 0,
    total: progress?.bytes ?? 0,
    totalCount: progress?.succeeded ?? 0,
    sizeOnDisk,
    ...(crawled?.otherDuplicateUris && {
      otherDup: crawled.otherDuplicateBytes,
      otherDupCount: crawled.otherDuplicateUris,
    }),
    ...(crawled?.warcNovelUris && {
      warcNovelContentBytes: crawled.warcNovelBytes,
      warcNovelUrls: crawled.warcNovelUris,
    }),
  };
  // Heritrix quirk: only a built job has them sorted.
  return status ? Object.fromEntries(Object.entries(totals).sort(([a], [b]) => (a < b ? -1 : 1))) : totals;
}

const rates = ({ snapshot }: JobStatus): object => ({
  currentDocsPerSecond: real(snapshot?.currentUrisPerSecond ?? 0),
  averageDocsPerSecond: real(snapshot?.urisPerSecond ?? NaN),
  currentKiBPerSec: snapshot?.currentKibPerSecond ?? 0,
  averageKiBPerSec: snapshot?.kibPerSecond ?? 0,
});

const load = ({ snapshot, progress, toes }: JobStatus): object => ({
  busyThreads: progress.busyToes,
  totalThreads: toes,
  congestionRatio: real(snapshot?.congestionRatio ?? 0),
  averageQueueDepth: snapshot?.averageDepth ?? 0,
  deepestQueueDepth: snapshot?.deepest ?? -1,
});

function threads({ toes, progress: { busyToes } }: JobStatus): object {
  const counted = (idle: string, busy: string) =>
    [`${toes - busyToes} ${idle}`, `${busyToes} ${busy}`].filter((line) => !line.startsWith('0 '));
  return {
    toeCount: toes,
    steps: counted('ABOUT_TO_GET_URI', 'ABOUT_TO_BEGIN_PROCESSOR'),
    processors: counted('noActiveProcessor', 'anyProcessor'),
  };
}

const frontierState = ({ state }: JobStatus): string =>
  ({ EMPTY: 'EMPTY', PAUSED: 'PAUSE', PREPARING: 'PAUSE', FINISHED: 'FINISH' })[state as string] ?? 'RUN';
