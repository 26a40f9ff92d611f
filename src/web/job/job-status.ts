import { constantOf, CrawlStatus, Tally, type CrawlState } from '../../crawl/index.js';
import { CheckpointService, type Job, type Launch } from '../../engine/index.js';
import type { DiskFrontier } from '../../frontier/index.js';
import type { Snapshot, StatisticsTracker } from '../../report/index.js';
import type { Progress } from '../api-types.js';

/** What the engine knows of a built job. It is sent unasked, so that no request waits for a busy crawl. */
export interface JobStatus {
  state: CrawlState;
  /** Heritrix's constant, once the state is FINISHED. */
  exitStatus: string | undefined;
  /** Its process is about to end. */
  isClosing?: boolean;
  isWaitingForDisk: boolean;
  progress: Progress;
  snapshot: Snapshot | undefined;
  crawled: Pick<Tally, `${'novel' | 'notModified' | 'duplicate' | 'otherDuplicate' | 'warcNovel'}${'Uris' | 'Bytes'}`>;
  toes: number;
  queues: Record<string, number> | undefined;
  /** Absolute, by keys such as `loggerModule.path`. */
  paths: { key: string; name: string; path: string }[];
  stateFolder: string;
  /** Undefined without a checkpoint service. */
  checkpoints: string[] | undefined;
  checkpointName: string | undefined;
  reports: string[];
  blocks: string[];
}

export const ABNORMAL_EXIT = constantOf(CrawlStatus.Abnormal);

export const statisticsOf = (job: Job): StatisticsTracker =>
  job.controller.statisticsTracker.value as StatisticsTracker;

export class StatusReader {
  #statusCodes: Record<string, number> = {};
  #isCounting = false;
  #paths: { launch: Launch | undefined; list: JobStatus['paths'] } | undefined;

  constructor(private readonly job: Job) {}

  read(launch: Launch | undefined, hasEnded: boolean): JobStatus {
    const { controller, container, frontier, blocks } = this.job;
    const statistics = statisticsOf(this.job);
    const { state = 'NASCENT', exitStatus, busyToes = 0 } = launch?.controls ?? {};
    const { origin } = launch?.state ?? {};
    const [service] = container.ofType(CheckpointService);
    if (this.#paths === undefined || this.#paths.launch !== launch) this.#paths = { launch, list: pathsOf(this.job) };
    if (launch) this.#countStatusCodes(launch);
    return {
      // A client that sees FINISHED goes for the WARCs, which the last commit has yet to close.
      state: state === 'FINISHED' && !hasEnded ? 'STOPPING' : state,
      exitStatus: hasEnded ? constantOf(exitStatus!) : undefined,
      isWaitingForDisk: launch?.isWaitingForRoom ?? false,
      progress: {
        ...frontier.counts,
        elapsedMs: statistics.elapsedMs,
        bytes: statistics.crawled.totalBytes,
        busyToes,
        alerts: controller.loggerModule.value.alertCount,
        statusCodes: this.#statusCodes,
      },
      snapshot: launch && statistics.snapshot(),
      crawled: statistics.crawled,
      toes: launch && !hasEnded ? controller.maxToeThreads.value : 0,
      queues: launch && (frontier as DiskFrontier).operations.queueCounts,
      paths: this.#paths.list,
      stateFolder: frontier.stateFolder,
      checkpoints: service && (launch ? [] : service.available()),
      checkpointName: origin?.kind === 'checkpoint' ? origin.name : undefined,
      reports: statistics.reportsOnOffer,
      blocks: blocks.sources,
    };
  }

  /** They are in the store, so a status has those of the one before. */
  #countStatusCodes(launch: Launch): void {
    if (this.#isCounting) return;
    this.#isCounting = true;
    const count = async (): Promise<void> => {
      await launch.ready();
      const counts: Record<string, number> = {};
      for await (const [code, { uris }] of statisticsOf(this.job).records.statusCodes.entries()) counts[code] = uris;
      this.#statusCodes = counts;
    };
    // A checkpoint may close the store meanwhile.
    void count()
      .catch(() => {})
      .finally(() => (this.#isCounting = false));
  }
}

function pathsOf({ container }: Job): JobStatus['paths'] {
  return [...container.configPaths()]
    .filter(([, place]) => !place.isEmpty)
    .map(([key, place]) => ({ key, name: place.name.value || key, path: place.resolve() }));
}
