import { setTimeout as sleep } from 'node:timers/promises';
import { UrlWaiter } from '../amqp/url-waiter.js';
import type { ReadSource } from '../container/index.js';
import type { CrawlUri, Effect } from '../crawl/index.js';
import { LaunchError, Lease, type NodeHost, type NodeRole } from '../engine/index.js';
import type { DiskFrontier } from '../frontier/index.js';
import { KafkaError, type KafkaClient } from '../kafka/index.js';
import { GroupMember } from '../kafka/loaded.js';
import { CrawlLimitEnforcer } from '../report/index.js';
import type { KeyValueStore } from '../store/index.js';
import { AnswerWatch } from './answer-watch.js';
import { ControlLog } from './control-log.js';
import { EndWatch } from './end-watch.js';
import { dumpsPending } from './fitness.js';
import { Holdings } from './holdings.js';
import { Intake } from './intake.js';
import { nodeNameIn, refuseOlderState, refuseTwin } from './node-identity.js';
import { Outbox } from './outbox.js';
import { FORMAT, groupOf, topicsOf, type Descriptor, type StatusRecord, type Topics } from './records.js';
import { shareOut, type Claim } from './share-out.js';
import { SharedFrontier } from './shared-frontier.js';
import { isPresent, sumOf, type StatusBoard } from './status-board.js';
import { StatusReporter } from './status-reporter.js';

const TICK_MS = 100;
const LISTEN_MS = 500;
const LEAVE_WITHIN_MS = 10_000;
/** The lease ends this share of a session before the group could give a partition to another node. */
const LEASE_MARGIN = 0.25;

/** One launch's part in a crawl that Kafka holds. */
export class ClusterNode implements NodeRole {
  readonly lease = new Lease();
  readonly #topics: Topics;
  #name = '';
  #host!: NodeHost;
  #outbox!: Outbox;
  #holdings!: Holdings;
  #frontier!: SharedFrontier;
  #control!: ControlLog;
  #reporter!: StatusReporter;
  #end!: EndWatch;
  #member: GroupMember | undefined;
  #crawledElsewhere: number[] = [];
  #isSeeding = false;
  #isStopping = false;
  #isClosed = false;

  constructor(
    private readonly client: KafkaClient,
    private readonly crawl: string,
    private readonly descriptor: Descriptor,
    private readonly board: StatusBoard,
    private readonly sessionMs: number,
    private readonly warnings: readonly string[],
    readonly isFounder: boolean,
  ) {
    this.#topics = topicsOf(crawl);
  }

  get crawlId(): string {
    return `${this.crawl} (${this.descriptor.id})`;
  }

  get refusalOfNewLaunch(): LaunchError | undefined {
    if (this.board.end === undefined) return undefined;
    const remedy = 'For a new crawl, give all nodes another --cluster-name.';
    return new LaunchError('ERR_OTHER_CRAWL', `The crawl ${this.crawl} has ended (${this.board.end}). ${remedy}`);
  }

  get isCrawlEmpty(): boolean {
    return this.#end.isCrawlEmpty;
  }

  get mayDispatch(): boolean {
    return this.board.isSeeded && !this.#frontier.isBehind && !this.#outbox.isBehind && this.lease.holds;
  }

  checkState(store: KeyValueStore, path: string): void {
    refuseOlderState(store, path, this.board);
  }

  attach(host: NodeHost): void {
    const { client } = this;
    const { container, controller, frontier } = host.crawl;
    this.#host = host;
    this.#name = nodeNameIn(host.state);
    this.#outbox = new Outbox(host, client, this.#topics);
    this.#holdings = new Holdings(host.state);
    this.#frontier = new SharedFrontier(host, this.#outbox, this.#holdings, this.descriptor.partitions);
    (frontier as DiskFrontier).partner = this.#frontier;
    this.#control = new ControlLog(host, client, this.#topics.control, this.#outbox);
    const [name, earlier] = [this.#name, this.board.nodes.get(this.#name)];
    this.#reporter = new StatusReporter(host, client, this.#topics.status, name, this.#holdings, this.#outbox, earlier);
    this.board.heard = (status) => {
      if (status.node === this.#name) refuseTwin(status, this.#outbox, host.statePath, this.board);
    };
    client.patience = {
      milliseconds: Infinity,
      outageBegan: ({ message }) => {
        this.#holdings.lateVisitsUntil = Infinity;
        host.log('SEVERE', `${message}. The crawl waits, and continues by itself.`);
      },
      outageEnded: () => {
        // The other nodes were cut off too, and get a session to find the brokers.
        this.#holdings.lateVisitsUntil = performance.now() + this.sessionMs;
        host.log('WARNING', 'Kafka answers again.');
      },
    };

    const statistics = controller.statisticsTracker.value;
    for (const enforcer of container.ofType(CrawlLimitEnforcer))
      enforcer.wholeCrawl = () => sumOf([statistics.crawled.toNumbers(), this.#crawledElsewhere]);
    this.#crawledElsewhere = this.board.crawled(this.#name).toNumbers();
    const answers = new AnswerWatch(host.state, this.board, (record) => this.#announce(record));
    const { partitions } = this.descriptor;
    const readEnds = () => client.ends(this.#topics.uris);
    this.#end = new EndWatch(host, this.board, this.#outbox, this.#reporter, answers, partitions, readEnds);
    for (const waiter of container.ofType(UrlWaiter)) waiter.isWholeCrawlDone = () => this.#end.isEmptyAndAnswered;
    host.events.on('stateChanged', (state, status) => {
      if (state !== 'STOPPING') return;
      this.#isStopping = true;
      this.#outbox.wake();
      if (host.isInterrupted()) return;
      if (this.board.end === undefined) this.#announce({ kind: 'end', status });
      if (container.beans.some(dumpsPending)) this.#warnOfUndumped();
    });
  }

  join(): void {
    const host = this.#host;
    host.log('INFO', `This is the node ${this.#name} of the crawl ${this.crawl}`);
    for (const warning of this.warnings) host.log('WARNING', warning);
    if (this.board.end !== undefined) host.control.stop(this.board.end);
    if (this.#isStopping) return;
    this.#frontier.parkResting();
    const { client, descriptor } = this;
    const isStopping = (): boolean => this.#isStopping;
    const intake = new Intake(host, client, this.#topics, this.#holdings, this.#frontier, this.#control, isStopping);
    this.#member = new GroupMember(client, groupOf(this.crawl), this.sessionMs, {
      protocol: `inheritrix-${FORMAT}`,
      claim: () => JSON.stringify(this.#holdings.claim),
      assign(texts) {
        const claims = new Map(Array.from(texts, ([member, text]) => [member, JSON.parse(text) as Claim]));
        const shares = shareOut(claims, descriptor.partitions);
        return new Map(Array.from(shares, ([member, share]) => [member, JSON.stringify(share)]));
      },
      assigned: (text) => this.#assigned(JSON.parse(text) as number[]),
      assured: (milliseconds) => this.lease.endIn(milliseconds - LEASE_MARGIN * this.sessionMs),
      expelled: () => this.#expelled(),
    });
    this.#watch(this.#member.run());
    this.#repeat(() => intake.step());
    this.#repeat(() => this.#listen());
    this.#repeat(() => this.#end.look(), TICK_MS);
    this.#repeat(() => host.passIfOpen(() => this.#tend()), TICK_MS);
  }

  shareSeeds(source: ReadSource): Promise<void> {
    return this.#control.shareSeeds(source);
  }

  shareSeed(seed: CrawlUri): void {
    this.#control.shareSeed(seed);
  }

  applied(effect: Effect<unknown>, payload: unknown): void {
    this.#frontier.visits.noteEffect(effect, payload);
  }

  gaveBack(): void {
    this.#frontier.restsFrom = Date.now();
  }

  committed(): void {
    this.#outbox.committed();
  }

  async breathe(): Promise<void> {
    while (this.#outbox.isBehind && !this.#isStopping) await this.#outbox.progress();
  }

  async shared(): Promise<boolean> {
    const isSent = this.#outbox.watchSoFar();
    while (!isSent() && !this.#isStopping) await this.#outbox.progress();
    return isSent();
  }

  async leave(): Promise<void> {
    const sayGoodbye = async (): Promise<boolean> => {
      while (!this.#outbox.isEmpty) await this.#outbox.progress();
      await this.#reporter.report(false, this.#host.isInterrupted() ? 'left' : 'finished');
      await this.#member?.leave();
      return true;
    };
    const isDone = await Promise.race([sayGoodbye().catch(() => false), sleep(LEAVE_WITHIN_MS, false, { ref: false })]);
    this.close();
    if (isDone || this.#outbox.isEmpty || this.board.end !== undefined) return;
    if (!this.#host.isInterrupted())
      throw new KafkaError(
        'NETWORK',
        'Kafka does not know yet that the crawl has ended. Run this node again to tell it.',
      );
    const consequence = 'Unless it is back first, other nodes repeat those visits, and go on without those changes.';
    this.#host.log('WARNING', `Kafka lacks this node's last visits or changes. ${consequence}`);
  }

  close(): void {
    this.#isStopping = this.#isClosed = true;
    this.#outbox?.close();
    this.client.close();
  }

  #announce(record: StatusRecord): void {
    this.#outbox.add('status', 0, record, record.kind);
    this.#outbox.hurry();
  }

  #warnOfUndumped(): void {
    const { partitions } = this.descriptor;
    const elsewhere = this.board.offsets(partitions, (status) => status.node !== this.#name && isPresent(status));
    const { length } = elsewhere.filter((offset, partition) => offset < 0 && !this.#holdings.open(partition));
    if (length === 0) return;
    const gap = `dumpPendingAtClose lacks the queued URIs of ${length} of ${partitions} partitions`;
    this.#host.log('WARNING', `${gap}, which no running node had when the crawl ended.`);
  }

  #assigned(partitions: number[]): void {
    if (this.#isStopping || !this.#holdings.assign(partitions)) return;
    this.#host.log('INFO', `This node has ${partitions.length} of ${this.descriptor.partitions} partitions`);
    this.#host.pass(() => this.#frontier.parkResting());
  }

  /** The next lease must not cover a URI that was dispatched under the last. */
  async #expelled(): Promise<void> {
    this.lease.endIn(0);
    for (const holding of this.#holdings.all()) this.#holdings.drop(holding);
    if (this.#isStopping) return;
    this.#host.log(
      'WARNING',
      'This node was silent for longer than its session, and has lost its partitions. It joins anew.',
    );
    while (this.#host.control.busyToes > 0) await sleep(TICK_MS);
    if (!this.#isStopping) this.#host.pass(() => this.#frontier.parkResting());
  }

  /** Gives up the partitions that have drained, and sends the seeds if that falls to this node. */
  #tend(): void {
    const releasing = this.#holdings.inPhase('releasing');
    const busy = releasing.length > 0 ? this.#frontier.busyPartitions() : undefined;
    const drained = releasing.filter(({ partition }) => !busy!.has(partition));
    if (drained.length > 0) {
      for (const holding of drained) this.#holdings.drop(holding);
      this.#frontier.parkResting();
      this.#member!.rejoin();
    }
    if (this.board.isSeeded || this.#isSeeding || !this.#holdings.open(0)) return;
    this.#isSeeding = true;
    const sendSeeds = async (): Promise<void> => {
      if (await this.#host.scheduleSeeds()) this.#announce({ kind: 'seeded' });
    };
    this.#watch(this.#host.importing(sendSeeds));
  }

  async #listen(): Promise<void> {
    const { control, status } = this.#topics;
    const positions = [
      { topic: status, partition: 0, offset: this.board.offset },
      { topic: control, partition: 0, offset: this.#control.offset },
    ];
    for (const page of await this.client.read('listen', positions, LISTEN_MS)) {
      if (page.next === positions.find(({ topic }) => topic === page.topic)!.offset) continue;
      await this.#host.breathe();
      if (this.#isStopping) return;
      if (page.topic === control) await this.#control.take(page);
      else this.board.take(page);
    }
    this.#crawledElsewhere = this.board.crawled(this.#name).toNumbers();
    const { end } = this.board;
    if (end === undefined) return;
    await this.#host.readable();
    if (!this.#isStopping) this.#host.pass(() => this.#host.control.stop(end));
  }

  #repeat(step: () => void | Promise<void>, pauseMs = 0): void {
    const loop = async (): Promise<void> => {
      while (!this.#isStopping) {
        await step();
        if (pauseMs > 0) await sleep(pauseMs);
      }
    };
    this.#watch(loop());
  }

  #watch(work: Promise<void>): void {
    work.catch((error: Error) => {
      if (this.#isClosed) return;
      const code = error instanceof KafkaError ? error.code : '';
      const explanation = {
        OFFSET_OUT_OF_RANGE: `Kafka has lost records of the crawl ${this.crawl}. Its topics must keep everything.`,
        INVALID_SESSION_TIMEOUT: `The brokers do not allow --cluster-session ${this.sessionMs / 1000}. By default they demand 6 to 1800.`,
      }[code];
      this.#host.fail(explanation ? new KafkaError(code, explanation) : error);
    });
  }
}
