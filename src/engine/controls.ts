import { CrawlStatus, type CrawlControl, type CrawlState, type Frontier, type ToeActivity } from '../crawl/index.js';
import { isPausable, isUnpausable } from './job-summary.js';

export interface Workload {
  readonly busyToes: number;
  activity(): ToeActivity[];
  /** Starts what may be started, then calls `settle`. */
  dispatch(): void;
}

/** The states of a crawl and the moves between them. */
export class Controls implements CrawlControl {
  state: CrawlState = 'NASCENT';
  exitStatus: CrawlStatus = CrawlStatus.Abnormal;
  isHurried = false;
  /** Those of a crawl that was paused already count too. */
  pauseRequests = 0;
  /** An empty frontier does not end the crawl while this many imports are still adding to it. */
  imports = 0;
  /** Settles when the crawl has been stopped and no URI is in progress. */
  readonly drained: Promise<void>;
  #drain!: () => void;
  #isStopping = false;
  #isResumedEarly = false;
  /** A listener may change the state again. All others must still hear of the changes in their order. */
  readonly #unannounced: [CrawlState, CrawlStatus][] = [];

  constructor(
    private readonly frontier: Frontier,
    private readonly runWhileEmpty: boolean,
    private readonly workload: Workload,
    private readonly announce: (state: CrawlState, status: CrawlStatus) => void,
    private readonly node?: { readonly isCrawlEmpty: boolean },
  ) {
    this.drained = new Promise((resolve) => (this.#drain = resolve));
  }

  get busyToes(): number {
    return this.workload.busyToes;
  }

  get isCrawling(): boolean {
    return !this.#isStopping && isPausable(this.state);
  }

  get isStopping(): boolean {
    return this.#isStopping;
  }

  /** On this machine. */
  get isEmpty(): boolean {
    const { queued, future } = this.frontier.counts;
    return this.busyToes + queued + future + this.imports === 0;
  }

  activity(): ToeActivity[] {
    return this.workload.activity();
  }

  prepare(): void {
    if (!this.#isStopping) this.#enter('PREPARING', CrawlStatus.Preparing);
  }

  begin(isPaused: boolean): void {
    if (this.state !== 'PREPARING') return;
    if (isPaused && !this.#isResumedEarly) this.#enter('PAUSED', CrawlStatus.Paused);
    else this.#run();
  }

  pause(): void {
    this.pauseRequests++;
    this.#isResumedEarly = false;
    if (!this.isCrawling) return;
    this.#enter('PAUSING', CrawlStatus.WaitingForPause);
    this.settle();
  }

  resume(): void {
    this.#isResumedEarly = this.state === 'PREPARING';
    if (isUnpausable(this.state)) this.#run();
  }

  stop(status: CrawlStatus): void {
    if (this.#isStopping) return;
    this.#isStopping = true;
    this.exitStatus = status;
    this.#enter('STOPPING', status);
    if (this.busyToes === 0) this.#drain();
  }

  finish(): void {
    this.#enter('FINISHED', this.exitStatus);
  }

  /** Makes the moves that follow from the frontier's and the toes' counts. */
  settle(): void {
    const isIdle = this.busyToes === 0;
    if (this.#isStopping) return isIdle ? this.#drain() : undefined;
    if (this.state === 'PAUSING' && isIdle) this.#enter('PAUSED', CrawlStatus.Paused);
    if (!this.isCrawling) return;
    const isEmpty = this.isEmpty && (this.node?.isCrawlEmpty ?? true);
    if (isEmpty && !this.runWhileEmpty) this.stop(CrawlStatus.Finished);
    this.#enter(isEmpty ? 'EMPTY' : 'RUNNING', CrawlStatus.Running);
  }

  #run(): void {
    this.#enter('RUNNING', CrawlStatus.Running);
    this.workload.dispatch();
  }

  #enter(state: CrawlState, status: CrawlStatus): void {
    if (this.state === state) return;
    this.state = state;
    if (this.#unannounced.push([state, status]) > 1) return;
    try {
      for (const change of this.#unannounced) this.announce(...change);
    } finally {
      this.#unannounced.length = 0;
    }
  }
}
