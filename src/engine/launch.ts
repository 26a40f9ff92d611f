import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { formatProblem } from '../container/index.js';
import { CrawlStatus, type CrawlEvents, type CrawlState, type LogLevel } from '../crawl/index.js';
import { Turns } from '../store/index.js';
import { Committer } from './commit/committer.js';
import type { StateFolder } from './commit/state-folder.js';
import { Controls } from './controls.js';
import { Dispatcher } from './dispatcher.js';
import type { EngineContext } from './engine-context.js';
import type { Gate } from './gate.js';
import { carryOutTakeover } from './import/carry-out-takeover.js';
import { CURSOR_KEY } from './import/takeover-plan.js';
import { INTERRUPTED_LINE, JobLog } from './job-log.js';
import { LaunchFolder } from './launch-folder.js';
import { BEGUN_KEY, CLUSTER_KEY, UNFINISHED_KEY, type LaunchState } from './launch-state.js';
import type { Job } from './load-job.js';
import type { NodeHost, NodeRole } from './node-role.js';
import { followQueueEdits } from './queue-edits.js';
import { Rollbacks } from './rollbacks.js';
import { probeScratch } from './scratch-folder.js';
import { Seeding } from './seeding.js';
import { SpaceWatch } from './space-watch.js';
import type { WorkerPool } from './threads/worker-pool.js';
import { Timers } from './timers.js';

/** How long an interrupted crawl waits for the URIs in progress. The rest stay queued. */
const GRACE_MS = 3000;
const STALL_CHECK_MS = 200;
const IN_LAST_COMMIT =
  'The crawl had ended, and failed in its last commit. If that was stored, the next run closes its files and starts a new launch.';

export interface LaunchObserver {
  started(launch: Launch): void;
  /** A warning or worse, or good news that ends one. */
  alerted(level: LogLevel, message: string): void;
  /** After the last commit. The state can be read until this settles. */
  ended?(): Promise<void>;
}

/** One run of a job on the main thread, from starting its beans to the last commit. */
export class Launch {
  readonly folder: LaunchFolder;
  readonly controls: Controls;
  readonly context: EngineContext;
  isInterrupted = false;
  readonly #events = new EventEmitter<CrawlEvents>();
  readonly #gate: Gate;
  readonly #jobLog: JobLog;
  readonly #committer: Committer;
  readonly #dispatcher: Dispatcher;
  readonly #timers: Timers;
  readonly #space: SpaceWatch;
  readonly #seeding: Seeding;
  readonly #rollbacks: Rollbacks;
  /** Checkpoints and the last commit each close files, so they must not overlap. */
  readonly #turns = new Turns();
  #isClosed = false;

  constructor(
    readonly job: Job,
    private readonly stateFolder: StateFolder,
    readonly state: LaunchState,
    private readonly pool: WorkerPool,
    private readonly observer: LaunchObserver,
    private readonly isAttended = false,
    readonly node?: NodeRole,
  ) {
    const { jobDir } = job.container;
    const log = (level: LogLevel, message: string): void => this.#log(level, message);
    const gate = (this.#gate = pool.gate);
    this.#jobLog = new JobLog(jobDir);
    this.folder = new LaunchFolder(jobDir, state.launchId, (message) => log('WARNING', message));
    this.#timers = new Timers(gate, (error) => log('SEVERE', `A periodic task failed: ${error.message}`));
    this.#space = new SpaceWatch(
      gate,
      (bytes) => probeScratch(job.controller.scratchDir.value.resolve(), bytes),
      () => this.#dispatcher.dispatch(),
      (level, message) => this.#tell(level, message),
    );
    this.#committer = new Committer(state.store, jobDir, state.leftOpen, {
      stalled: (error) => this.#space.commitStalled(error),
      recovered: () => this.#space.commitRecovered(),
      failed: (error) => gate.fail(error),
      mended: (message) => log('WARNING', message),
      committed: () => {
        node?.committed();
        gate.pass(() => this.#dispatcher.dispatch());
      },
    });
    gate.onFailure(() => void this.#committer.abandon());
    this.#dispatcher = new Dispatcher(job, pool, gate, {
      mayDispatch: () =>
        this.controls.isCrawling && !this.#space.isShort && !this.#committer.isBehind && (node?.mayDispatch ?? true),
      settled: () => {
        this.#committer.consider();
        this.controls.settle();
      },
      addSeed: (seed, source) => this.#seeding.addOne(seed, source),
      node,
      log,
    });
    const announce = (name: CrawlState, status: CrawlStatus): void => {
      this.#jobLog.write('INFO', `${name} ${state.launchId}`);
      this.#events.emit('stateChanged', name, status);
    };
    this.controls = new Controls(job.frontier, job.controller.runWhileEmpty.value, this.#dispatcher, announce, node);
    this.#rollbacks = new Rollbacks(this.#committer.state);
    this.context = this.#makeContext();
    this.#seeding = new Seeding(job, this.context, () => this.controls.isStopping, node);
  }

  get isWaitingForRoom(): boolean {
    return this.#space.isStalled || this.#space.isShort;
  }

  async run(): Promise<void> {
    try {
      await Promise.race([this.#crawl(), this.#gate.failure]);
    } catch (error) {
      this.#gate.fail(error as Error);
      await this.#committer.abandon();
      this.#tellOfFailure(error as Error);
      throw error;
    } finally {
      this.#dispatcher.close();
      this.#space.close();
      void this.#timers.stop();
    }
  }

  /** Ends the crawl so that the next run continues it. A second call does not wait for the URIs in progress. */
  interrupt(): void {
    if (this.#space.isStalled) {
      this.isInterrupted = true;
      return this.#gate.fail(Object.assign(new Error('interrupted with no room for a commit'), { code: 'ENOSPC' }));
    }
    const abandon = (): void => this.#gate.pass(() => this.#dispatcher.abandon());
    if (this.controls.isStopping) return abandon();
    this.isInterrupted = true;
    this.#gate.pass(() => this.controls.stop(CrawlStatus.Aborted));
    setTimeout(abandon, GRACE_MS).unref();
  }

  /** Ends the crawl for good. A second call does not wait for the URIs in progress. */
  terminate(): void {
    this.#gate.pass(() =>
      this.controls.isStopping ? this.#dispatcher.abandon() : this.controls.stop(CrawlStatus.Aborted),
    );
  }

  /** After the end: lets the waiting checkpoints be completed, unless they lack room, and takes no further one. */
  async close(): Promise<void> {
    const timer = setInterval(() => this.#space.isStalled && this.interrupt(), STALL_CHECK_MS);
    await this.#turns.take(() => Promise.resolve((this.#isClosed = true)));
    clearInterval(timer);
    await this.#committer.abandon();
  }

  /** Settles once the state may be touched from outside. */
  ready(): Promise<void> {
    return this.#gate.opened();
  }

  async #crawl(): Promise<void> {
    await this.#start();
    const startsPaused = this.isAttended && this.job.controller.pauseAtStart.value;
    const begin = (): void => this.controls.begin(startsPaused);
    await this.context.importing(async () => {
      await this.job.frontier.finishEarlierWork();
      if (this.node) {
        const seeds = this.job.controller.seeds.value;
        await seeds.widenScope(seeds.source);
        await seeds.scopeDumped();
        this.node.join();
        return begin();
      }
      await followQueueEdits(this.context, this.job.queueSettings);
      this.#dispatcher.holdLinks();
      const takeOver = () => carryOutTakeover(this.context, (seed) => this.#seeding.addOne(seed));
      const hasPlan = this.state.store.get(CURSOR_KEY) !== undefined;
      // An operator who finds the crawl paused at its start expects all seeds in the queues.
      await this.#seeding.loadConfigured(startsPaused ? undefined : begin, hasPlan ? takeOver : undefined);
      if (this.controls.isStopping) this.#dispatcher.abandon();
      this.#dispatcher.releaseLinks();
      begin();
    });
    await this.controls.drained;
    await this.#stop();
  }

  async #start(): Promise<void> {
    const { container, beans, model } = this.job;
    const { launchId, origin } = this.state;
    if (!this.isAttended) this.#jobLog.write('INFO', 'Job instantiated');
    this.#jobLog.write('INFO', 'Job launched');
    this.#jobLog.alsoWriteIn(this.folder.path);
    if (this.job.trial) this.#jobLog.write('INFO', 'This launch replays WARCs, and fetches nothing');
    if (origin.kind === 'continued') this.#jobLog.write('INFO', `Continuing the unfinished launch ${launchId}`);
    if (origin.kind === 'checkpoint') this.#jobLog.write('INFO', `Starting from checkpoint ${origin.name}`);
    if (origin.kind === 'takeover') this.#jobLog.write('INFO', `Finishing the crawl imported from ${origin.from}`);
    for (const note of this.job.notes)
      this.#jobLog.write(note.kind === 'warning' ? 'WARNING' : 'INFO', formatProblem(note));
    this.folder.linkAsLatest();
    this.folder.keepCopyOf(model.file);
    container.onFileRead((file) => this.folder.keepCopyOf(file));
    container.setLaunchId(launchId);

    this.pool.keepCountersIn(this.#committer.state);
    this.node?.attach(this.#makeNodeHost());
    for (const bean of beans) await bean.startOnMain?.(this.context);
    if (origin.kind === 'continued') await this.#joinLogs(this.#committer.finishMerging());
    for (const warning of this.state.warnings) this.#log('WARNING', warning);
    this.state.store.put(BEGUN_KEY, '');
    if (this.node) this.state.store.put(CLUSTER_KEY, this.node.crawlId);
    this.pool.start(launchId, {
      finished: (batch) => this.#dispatcher.finished(batch),
      lost: (worker, loss) => this.#dispatcher.lost(worker, loss),
      log: (level, message) => this.#log(level, message),
      lapsed: (toe) => {
        this.#dispatcher.giveBack(toe);
        this.#dispatcher.dispatch();
      },
      scratchFailed: (toe, failure) => {
        this.#space.scratchFailed(failure);
        this.#dispatcher.giveBack(toe);
        this.#dispatcher.dispatch();
      },
    });
    this.observer.started(this);
    this.controls.prepare();
    this.#committer.start();
    this.#timers.start();
  }

  async #stop(): Promise<void> {
    await this.#timers.stop();
    await this.pool.stop();
    for (const bean of this.job.beans) await bean.beforeStopOnMain?.();
    await this.node?.leave();
    await this.#turns.take(() => this.#unlessFailing(this.#finish()));
  }

  async #finish(): Promise<void> {
    // A commit that stalls would close the store under a report that is being written.
    await this.#committer.stopTimer();
    for (const bean of this.job.beans.toReversed()) await bean.stopOnMain?.();
    this.controls.finish();
    if (this.isInterrupted) this.#jobLog.write('INFO', INTERRUPTED_LINE);
    else this.state.store.delete(UNFINISHED_KEY);
    await this.#committer.finish();
    await this.#jobLog.sync();
    this.pool.cleanUp();
  }

  /** After a failure a commit never settles. */
  #unlessFailing(work: Promise<void>): Promise<void> {
    return Promise.race([this.#gate.failure, work]);
  }

  async #saveCheckpoint(name: string, folder: string): Promise<void> {
    if (this.#isClosed) throw new Error('the launch is closed');
    if (this.node) throw new Error('a node of a cluster has no checkpoints, since the crawl is kept in Kafka');
    await this.#gate.opened();
    this.#gate.hold();
    try {
      this.#rollbacks.noteCheckpoint(this.#dispatcher.activity().map(({ since }) => since));
      for (const bean of this.job.beans) bean.checkpointOnMain?.();
      await this.#committer.rotate(name, () => this.stateFolder.saveLaunch(folder));
    } finally {
      this.#gate.release();
    }
  }

  #joinLogs(merging: Promise<void>): Promise<void> {
    return merging.catch((error: Error) => {
      this.#log('WARNING', `The logs of earlier checkpoints are not joined yet: ${error.message}`);
    });
  }

  #tellOfFailure({ message }: Error): void {
    const isLastCommit = this.controls.state === 'FINISHED' && !this.isInterrupted;
    if (isLastCommit) this.observer.alerted('SEVERE', IN_LAST_COMMIT);
    try {
      this.#jobLog.write('SEVERE', `The crawl stopped at its last commit: ${message}`);
    } catch {
      // The log may be on the disk that has failed, and must not hide the first error.
    }
  }

  #log(level: LogLevel, message: string): void {
    if (level === 'INFO') this.#jobLog.write(level, message);
    else this.#tell(level, message);
  }

  #tell(level: LogLevel, message: string): void {
    this.#jobLog.write(level, message);
    if (level !== 'INFO' && !this.#committer.hasClosedFiles)
      this.job.controller.loggerModule.value.alert(level, message);
    this.observer.alerted(level, message);
  }

  #makeNodeHost(): NodeHost {
    const thenDispatch = (work: () => void) => (): void => {
      work();
      this.#dispatcher.dispatch();
    };
    return {
      ...this.context,
      statePath: this.stateFolder.launchPath,
      pass: (work) => this.#gate.pass(thenDispatch(work)),
      passIfOpen: (work) => this.#gate.passIfOpen(thenDispatch(work)),
      fail: (error) => this.#gate.fail(error),
      scheduleSeeds: () =>
        this.#seeding.scheduleList(this.job.controller.seeds.value.source, () => this.controls.isStopping),
      isEmpty: () => this.controls.isEmpty,
      isWaitingForRoom: () => this.isWaitingForRoom,
    };
  }

  #makeContext(): EngineContext {
    const { container, systemProperties } = this.job;
    return {
      crawl: this.job,
      isNode: this.node !== undefined,
      systemProperties,
      launchId: this.state.launchId,
      jobDir: container.jobDir,
      resumed: this.state.origin.kind === 'continued' || this.state.origin.kind === 'checkpoint',
      state: this.#committer.state,
      files: this.#committer,
      events: this.#events,
      control: this.controls,
      isInterrupted: () => this.isInterrupted,
      isUndone: (time) => this.#rollbacks.isUndone(time),
      lastingState: async (folder) => this.#committer.addLasting(folder, await this.stateFolder.openLasting(folder)),
      every: (milliseconds, task, firstAfter) => this.#timers.every(milliseconds, task, firstAfter),
      log: (level, message) => this.#log(level, message),
      queueLink: (link) => this.#dispatcher.queueLink(link),
      addSeeds: (source) => this.#seeding.addList(source),
      inTurn: (work) => this.#turns.take(work),
      saveCheckpoint: (name, folder) => this.#unlessFailing(this.#saveCheckpoint(name, folder)),
      mergeLogs: () => this.#joinLogs(this.#committer.mergeLogs()),
      commit: () => this.#committer.commit(),
      shared: async () => (await this.node?.shared()) ?? true,
      breathe: async () => {
        if (this.controls.state === 'FINISHED') return;
        this.#gate.pass(() => this.#dispatcher.dispatch());
        await this.#committer.breathe();
        if (this.node) await this.node.breathe();
        await this.#gate.opened();
      },
      readable: () => nextTurn().then(() => this.#gate.opened()),
      importing: async (work) => {
        this.controls.imports++;
        const result = await work().finally(() => this.controls.imports--);
        this.#gate.pass(() => this.#dispatcher.dispatch());
        return result;
      },
    };
  }
}
