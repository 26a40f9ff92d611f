import {
  autowired,
  bean,
  beanOf,
  boolean,
  ignored,
  int,
  listOf,
  resultPath,
  setting,
  simpleNameOf,
} from '../../container/index.js';
import {
  CrawlController,
  SeedModule,
  ServerCache,
  unusedStateModule,
  Statistics,
  Tally,
  type CrawlState,
  type CrawlStatus,
  type CrawlUri,
  type Disposition,
  type LifeCycle,
  type MainContext,
} from '../../crawl/index.js';
import { CrawlerLoggerModule } from '../logs/crawler-logger-module.js';
import { CrawlReport } from '../reports/crawl-report.js';
import { defaultReports } from '../reports/default-reports.js';
import { ReportSkipped } from '../reports/hurry.js';
import { writeReportFile } from '../reports/write-report-file.js';
import { Turns } from '../../store/index.js';
import { CrawlClock } from './crawl-clock.js';
import { CrawlRecords } from './crawl-records.js';
import { progressLegend, progressLine, progressNote } from './progress-lines.js';
import { takeSnapshot, type Snapshot } from './snapshot.js';

/** Counts what is crawled, logs the progress, and writes the reports. */
@bean('org.archive.crawler.reporting.StatisticsTracker')
export class StatisticsTracker extends Statistics implements LifeCycle {
  static readonly ignoresLazyInit = true;
  readonly reportsDir = setting(resultPath, '${launchId}/reports', 'The folder for the reports.');
  readonly reports = setting(listOf(beanOf(CrawlReport)), defaultReports, 'The reports of this job.');
  readonly intervalSeconds = setting(int, 20, 'The time between two lines of progress-statistics.log.', { min: 1 });
  readonly keepSnapshotsCount = setting(int, 5, 'How many of those lines stay in memory. Current rates need one.', {
    min: 0,
  });
  readonly trackSeeds = setting(boolean, true, 'Remembers what became of each seed, for the seeds report.');
  readonly trackSources = setting(boolean, true, 'Counts URIs by source tag and host, for the source report.');
  readonly liveHostReportSize = ignored(int, 20, 'No report uses it, in Heritrix either.');

  readonly crawlController = autowired(CrawlController, 'The crawl to report on.');
  readonly serverCache = autowired(ServerCache, 'Holds the counts of each host.');
  readonly seeds = autowired(SeedModule, 'Not used: seeds are counted as they are scheduled.', { optional: true });
  readonly bdbModule = unusedStateModule();

  readonly crawled = new Tally();
  /** Newest first. */
  readonly snapshots: Snapshot[] = [];

  #main!: MainContext;
  #records!: CrawlRecords;
  #clock: CrawlClock | undefined = undefined;
  #hasLogged = false;
  #finalSnapshot: Snapshot | undefined = undefined;
  /** Reports are written one at a time, because two requests for the same one would share their files. */
  readonly #writing = new Turns();

  get elapsedMs(): number {
    return this.#clock?.elapsedMs ?? 0;
  }

  /** On main, once launched. */
  get records(): CrawlRecords {
    return this.#records;
  }

  get reportsFolder(): string {
    return this.reportsDir.value.resolve();
  }

  /** The names of the reports to offer to an operator while the crawl runs. */
  get reportsOnOffer(): string[] {
    return this.reports.value.filter((report) => report.shouldReportDuringCrawl.value).map(simpleNameOf);
  }

  startOnMain(main: MainContext): void {
    this.#main = main;
    this.#records = new CrawlRecords(main.state);
    const clock = (this.#clock = new CrawlClock(main.state));
    const totals = main.state.keep('totals', { crawled: this.crawled });
    totals.crawled = Object.assign(this.crawled, totals.crawled);

    // Other listeners, such as the limits, read totals that must include the URI.
    main.events.prependListener('uriDone', (uri, disposition) => {
      this.#count(uri, disposition);
      clock.save();
    });
    main.events.on('seedAdded', (seed, mayBeRepeated) => {
      const { seeds } = this.#records;
      if (this.trackSeeds.value && !(mayBeRepeated && seeds.has(seed))) seeds.noteWaiting(seed);
    });
    main.events.on('stateChanged', (state, status) => this.#noteState(state, status, clock));
    main.every(this.intervalSeconds.value * 1000, () => {
      if (this.#finalSnapshot === undefined) this.#logSnapshot();
    });
  }

  async stopOnMain(): Promise<void> {
    this.#clock?.halt();
    this.#finalSnapshot = this.#logSnapshot();
    for (const report of this.reports.value) {
      if (!report.shouldReportAtEndOfCrawl.value) continue;
      await this.#write(report).catch((error: Error) => {
        if (error instanceof ReportSkipped)
          this.#main.log('WARNING', `${report.fileName} is left as it was, until the continued launch ends.`);
        else this.#main.log('SEVERE', `Could not write ${report.fileName}: ${error.message}`);
      });
    }
  }

  /** On main: the successful URIs of a source tag, once there is one. */
  sourceTally(sourceTag: string): Tally | undefined {
    return this.#records.sources.get(sourceTag);
  }

  /** On main, once launched: the progress now, or at the end of the crawl. */
  snapshot(): Snapshot {
    const totals = { elapsedMs: this.elapsedMs, bytes: this.crawled.totalBytes, busyToes: this.#main.control.busyToes };
    return this.#finalSnapshot ?? takeSnapshot(this.crawlController.value.frontier.value, totals, this.snapshots[0]);
  }

  /** Writes one of `reports`, given its simple class name, and returns the file's path. Undefined if there is none. */
  async writeReport(name: string): Promise<string | undefined> {
    const report = this.reports.value.find((candidate) => simpleNameOf(candidate) === name);
    if (report === undefined || this.#clock === undefined) return undefined;
    return this.#write(report);
  }

  #write(report: CrawlReport): Promise<string> {
    return this.#writing.take(() =>
      writeReportFile(report, this.reportsFolder, {
        controller: this.crawlController.value,
        control: this.#main.control,
        readable: () => this.#main.readable(),
        hosts: this.serverCache.value.hosts,
        records: this.#records,
        crawled: this.crawled,
        snapshot: this.snapshot(),
        hasEnded: this.#finalSnapshot !== undefined,
      }),
    );
  }

  #count(uri: CrawlUri, disposition: Disposition): void {
    if (uri.isSeed && this.trackSeeds.value) {
      if (disposition === 'retried') this.#records.seeds.noteWaiting(uri);
      else this.#records.seeds.noteFinished(uri);
    }
    if (disposition !== 'succeeded') return;
    this.crawled.count(uri, disposition);
    this.#records.countReply(uri);
    if (this.trackSources.value) this.#records.countSource(uri);
  }

  #noteState(state: CrawlState, status: CrawlStatus, clock: CrawlClock): void {
    if (state === 'PAUSED') clock.halt();
    // The first line waits for this event, as the frontier may start after this bean.
    if (state === 'PREPARING' || state === 'PAUSED') this.#logSnapshot();
    if (state === 'PREPARING' || state === 'RUNNING') clock.run();
    this.#log(progressNote(state, status));
  }

  #logSnapshot(): Snapshot {
    this.#clock?.save();
    const snapshot = this.snapshot();
    this.#log(progressLine(snapshot));
    this.snapshots.unshift(snapshot);
    this.snapshots.splice(this.keepSnapshotsCount.value);
    return snapshot;
  }

  #log(line: string): void {
    const logger = this.crawlController.value.loggerModule.value;
    if (!(logger instanceof CrawlerLoggerModule)) return;
    // A resumed launch has its legend already, unless it starts from a checkpoint, in a new folder.
    if (!this.#hasLogged && logger.isProgressLogEmpty) logger.progress(progressLegend());
    this.#hasLogged = true;
    logger.progress(line);
  }
}
