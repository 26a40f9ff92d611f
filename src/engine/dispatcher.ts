import {
  Attachment,
  decodeUriLine,
  encodeUriLine,
  nameLatestFile,
  Status,
  type CrawlUri,
  type Effect,
  type LogLevel,
  type ToeActivity,
} from '../crawl/index.js';
import { BoundedCache } from '../store/index.js';
import type { Crawl } from './build-crawl.js';
import type { Gate } from './gate.js';
import type { NodeRole } from './node-role.js';
import type { Batch, Candidate, Companion, Dispatch, Outcome } from './threads/messages.js';
import { applyResult } from './threads/visit-result.js';
import type { Loss, WorkerPool } from './threads/worker-pool.js';
import type { WorkerThread } from './threads/worker-thread.js';

/** A URI that was in progress on this many lost workers is taken for the cause. */
const MAX_SUSPICIONS = 3;
const NO_COMPANIONS: readonly Companion[] = [];
const LONGEST_SLEEP_MS = 60_000;

interface Toe {
  uri: CrawlUri;
  worker: WorkerThread;
  since: number;
  /** Its outcome is on main already, waiting for the seeds. */
  isBack: boolean;
}

export interface DispatchHost {
  /** Whether further URIs may be started now. */
  mayDispatch(): boolean;
  /** Called after every round, when the counts may have changed. */
  settled(): void;
  addSeed(seed: CrawlUri, source?: CrawlUri): void;
  readonly node: NodeRole | undefined;
  log(level: LogLevel, message: string): void;
}

/** Hands the frontier's URIs to the workers, one for each free toe, and applies what comes back. */
export class Dispatcher {
  readonly #toes = new Map<number, Toe>();
  readonly #freeToes: number[];
  readonly #attachments: Attachment<unknown>[];
  readonly #suspicions = new BoundedCache<string, number>(10_000);
  #heldBack: [Outcome, ArrayBuffer][] | undefined;
  #alarm: { at: number; timer: NodeJS.Timeout } | undefined;

  constructor(
    private readonly crawl: Crawl,
    private readonly pool: WorkerPool,
    private readonly gate: Gate,
    private readonly host: DispatchHost,
  ) {
    const count = crawl.controller.maxToeThreads.value;
    this.#freeToes = Array.from({ length: count }, (_, index) => count - index);
    this.#attachments = pool.ports.map(({ port }) => port).filter((port) => port instanceof Attachment);
  }

  get busyToes(): number {
    return this.#toes.size;
  }

  activity(): ToeActivity[] {
    return [...this.#toes].map(([toe, { uri, worker, since }]) => ({ toe, worker: worker.index, uri, since }));
  }

  /** While seeds are still being queued, an outcome with links waits: a link must not take a seed's place. */
  holdLinks(): void {
    this.#heldBack ??= [];
  }

  releaseLinks(): void {
    const held = this.#heldBack ?? [];
    this.#heldBack = undefined;
    for (const [outcome, bytes] of held) this.#apply(outcome, bytes, Date.now());
    this.dispatch();
  }

  dispatch(): void {
    const now = Date.now();
    while (this.#freeToes.length > 0 && this.host.mayDispatch()) {
      const uri = this.crawl.frontier.next(now);
      if (uri === undefined) {
        this.#wakeAt(this.crawl.frontier.nextWakeAt, now);
        break;
      }
      this.#assign(uri, now);
    }
    for (const worker of this.pool.workers) worker.sendAssigned();
    this.host.settled();
  }

  finished({ outcomes, bytes }: Batch): void {
    const now = Date.now();
    for (const outcome of outcomes) {
      const toe = this.#toes.get(outcome[0]);
      if (toe === undefined) continue;
      toe.worker.load--;
      toe.isBack = true;
      if (this.#heldBack && outcome[5]) this.#heldBack.push([outcome, bytes]);
      else this.#apply(outcome, bytes, now);
    }
    this.dispatch();
  }

  /** Puts a toe's URI back in its queue as if it had not been started. */
  giveBack(number: number): void {
    const toe = this.#toes.get(number);
    if (toe === undefined) return;
    if (!toe.isBack) toe.worker.load--;
    this.crawl.frontier.release(this.#free(number), Date.now());
    this.host.node?.gaveBack();
  }

  /** Gives up on all URIs in progress. They stay queued. */
  abandon(): void {
    this.#heldBack &&= [];
    for (const number of [...this.#toes.keys()]) this.giveBack(number);
    this.host.settled();
  }

  lost(worker: WorkerThread, { toe: blamed, cause }: Loss): void {
    let culprits = '';
    for (const [number, { uri, worker: owner, isBack }] of [...this.#toes]) {
      if (owner !== worker || isBack) continue;
      const suspicions = (this.#suspicions.get(uri.uri.href) ?? 0) + (blamed === 0 ? 1 : 0);
      this.#suspicions.set(uri.uri.href, suspicions);
      if (number !== blamed && suspicions < MAX_SUSPICIONS) {
        this.giveBack(number);
        continue;
      }
      culprits += ` Given up: ${uri.toString()}`;
      uri.status = Status.ThreadKilled;
      uri.visit.annotate('workerLost');
      this.crawl.frontier.finish(this.#free(number), Date.now());
    }
    this.host.log('SEVERE', `A worker was replaced because ${cause}.${culprits}`);
    this.dispatch();
  }

  queueLink(link: CrawlUri, source?: CrawlUri): void {
    if (this.crawl.blocks.on(link) !== undefined) return;
    if (link.isSeed) this.host.addSeed(link, source);
    else this.crawl.frontier.schedule(link, source);
  }

  close(): void {
    clearTimeout(this.#alarm?.timer);
  }

  #assign(uri: CrawlUri, now: number): void {
    const { visit } = uri;
    const worker = this.pool.choose(uri.queueKey);
    visit.toe = this.#freeToes.pop()!;
    this.#toes.set(visit.toe, { uri, worker, since: now, isBack: false });
    this.crawl.controller.serverCache.value.snapshot(uri);
    let attachments: Dispatch[7];
    for (const attachment of this.#attachments) {
      const payload = attachment.provide(uri);
      if (payload !== undefined) (attachments ??= []).push([attachment.id, payload]);
    }
    const { queueKey, directive, precedence } = uri;
    worker.assign([
      visit.toe,
      encodeUriLine(uri),
      queueKey,
      directive,
      precedence,
      visit.host,
      visit.server,
      attachments,
    ]);
  }

  #apply(outcome: Outcome, bytes: ArrayBuffer, now: number): void {
    const uri = this.#free(outcome[0]);
    const companions = outcome[4] ?? NO_COMPANIONS;
    this.#applyEffects(uri, outcome, bytes);
    // They count as seen before any link is queued, so that none of them is fetched again.
    for (const [line, own] of companions) {
      const companion = decodeUriLine(line);
      companion.visit.toe = outcome[0];
      this.#applyEffects(companion, own, bytes);
      this.crawl.frontier.finishCompanion(companion);
    }
    this.#queueLinks(outcome, uri);
    for (const [, own] of companions) this.#queueLinks(own, uri);
    this.crawl.frontier.finish(uri, now);
  }

  #applyEffects(uri: CrawlUri, [, result, effects]: Outcome, bytes: ArrayBuffer): void {
    applyResult(uri, result);
    for (const [port, payload, start, end] of effects) {
      const effect = this.pool.ports[port]!.port as Effect<unknown>;
      effect.apply(payload, uri, Buffer.from(bytes, start, end - start));
      this.host.node?.applied(effect, payload);
    }
    if (uri.visit.fetchHistory) nameLatestFile(uri.visit.fetchHistory, uri.visit);
  }

  #queueLinks(outcome: Outcome, source: CrawlUri): void {
    for (const candidate of outcome[3]) this.queueLink(linkOf(candidate), source);
  }

  #free(number: number): CrawlUri {
    const { uri } = this.#toes.get(number)!;
    this.#toes.delete(number);
    this.#freeToes.push(number);
    return uri;
  }

  #wakeAt(time: number, now: number): void {
    if (time >= (this.#alarm?.at ?? Infinity)) return;
    clearTimeout(this.#alarm?.timer);
    const wake = (): void => {
      this.#alarm = undefined;
      this.dispatch();
    };
    this.#alarm = { at: time, timer: setTimeout(() => this.gate.pass(wake), Math.min(time - now, LONGEST_SLEEP_MS)) };
  }
}

function linkOf([line, canonical, queueKey, directive, precedence]: Candidate): CrawlUri {
  const link = decodeUriLine(line);
  link.canonical = canonical;
  link.queueKey = queueKey;
  link.directive = directive;
  link.precedence = precedence;
  return link;
}
