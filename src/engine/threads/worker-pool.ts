import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { packModel } from '../../container/index.js';
import { Counter, type LogLevel, type Notice, type Query } from '../../crawl/index.js';
import { javaStringHash, patternWatch, patternWithId } from '../../java/index.js';
import type { State } from '../../store/index.js';
import { Gate } from '../gate.js';
import type { Job } from '../load-job.js';
import { clearScratch, scratchPathIn, scratchWarning } from '../scratch-folder.js';
import { BroadcastHistory } from './broadcast-history.js';
import { connectPorts, type NamedPort } from './connect-ports.js';
import { hastenCompiler } from './hasten-compiler.js';
import { HeapPacer } from './heap-pacer.js';
import type { Lease } from './lease.js';
import { memoryShareOf } from './memory-share.js';
import type { Batch, ScratchFailure, ToMain, ToWorker } from './messages.js';
import { TurnQueue } from './turn-queue.js';
import { WorkerThread } from './worker-thread.js';

const STOP_WAIT_MS = 2000;

export interface Loss {
  /** The toe that it was computing on, or 0. */
  toe: number;
  cause: string;
}

export interface PoolListener {
  finished(batch: Batch): void;
  scratchFailed(toe: number, failure: ScratchFailure): void;
  lapsed(toe: number): void;
  /** The worker's URIs will never come back. Another worker has taken its place. */
  lost(worker: WorkerThread, loss: Loss): void;
  log(level: LogLevel, message: string): void;
}

/** Keeps the workers alive, and is main's end of the ports. */
export class WorkerPool {
  readonly gate = new Gate();
  readonly workers: WorkerThread[];
  readonly ports: NamedPort[];
  readonly #history = new BroadcastHistory();
  readonly #stopping = new Map<WorkerThread, () => void>();
  /** Queues that began on the first worker, which has a head start in loading. */
  readonly #earlyQueues = new Set<string>();
  readonly #heapPacer = new HeapPacer();
  readonly #turns = new TurnQueue();
  readonly #packedModel: string;
  #listener: PoolListener | undefined;
  #startWorker: ((worker: WorkerThread) => void) | undefined;
  #watchdog: NodeJS.Timeout | undefined;

  /** The threads load at once, while main is still opening its state. */
  constructor(
    private readonly job: Job,
    private readonly lease?: Lease,
  ) {
    const { workerThreads, maxToeThreads } = job.controller;
    const count = Math.min(workerThreads.value || availableParallelism(), maxToeThreads.value);
    patternWatch.limitSeconds = job.controller.maxComputeSeconds.value;
    this.ports = connectPorts(job.container, {
      broadcast: this.#broadcast.bind(this),
      alert: (message) => this.#listener?.log('SEVERE', message),
    });
    this.#packedModel = packModel(job.model);
    this.workers = Array.from({ length: count }, (_, index) => this.#spawn(index, count));
  }

  keepCountersIn(state: State): void {
    const totals = state.keep<Record<string, number>>('counters', {});
    const counters = this.ports.filter(
      (named): named is NamedPort & { port: Counter } => named.port instanceof Counter,
    );
    for (const { name, port } of counters) port.value = totals[name] ?? 0;
    state.beforeCommit(() => counters.forEach(({ name, port }) => (totals[name] = port.value)));
  }

  start(launchId: string, listener: PoolListener): void {
    this.#listener = listener;
    const scratch = this.#scratch;
    clearScratch(scratch);
    const warning = scratchWarning(scratch);
    if (warning !== undefined) listener.log('WARNING', warning);
    let generation = 0;
    this.#startWorker = (worker) => {
      worker.post({ kind: 'start', launchId, scratchPrefix: scratchPathIn(scratch, `${generation++}-`) });
      for (const message of this.#history.messages) worker.post(message);
    };
    this.workers.forEach(this.#startWorker);
    this.#watchdog = setInterval(() => {
      this.#paceHeaps();
      this.gate.passIfOpen(() => this.#replaceHung());
    }, 1000);
  }

  /** A queue keeps to one worker, whose caches and connections know its site, unless that would leave another idle. */
  choose(queueKey: string): WorkerThread {
    const usual = this.#usualFor(queueKey);
    let idlest = usual;
    for (const worker of this.workers) if (worker.load < idlest.load) idlest = worker;
    return usual.load > 2 * idlest.load + 2 ? idlest : usual;
  }

  /** Lets the workers' beans stop, but waits for no worker that is stuck. */
  async stop(): Promise<void> {
    const stopped = this.workers.map((worker) => new Promise<void>((done) => this.#stopping.set(worker, done)));
    for (const worker of this.workers) worker.post({ kind: 'stop' });
    await Promise.race([Promise.all(stopped), sleep(STOP_WAIT_MS, undefined, { ref: false })]);
    await this.end();
  }

  async end(): Promise<void> {
    clearInterval(this.#watchdog);
    await Promise.all(this.workers.map((worker) => worker.end()));
  }

  #usualFor(queueKey: string): WorkerThread {
    const first = this.workers[0]!;
    if (this.#earlyQueues.has(queueKey)) return first;
    const byHash = this.workers[Math.abs(Math.imul(javaStringHash(queueKey), 0x9e3779b1) >> 8) % this.workers.length]!;
    if (byHash.hasStarted || first.load > 0) return byHash;
    this.#earlyQueues.add(queueKey);
    return first;
  }

  get #scratch(): string {
    return this.job.controller.scratchDir.value.resolve();
  }

  /** Call it after the last commit, which may still copy scratch files. */
  cleanUp(): void {
    try {
      if (this.#listener) clearScratch(this.#scratch);
    } catch {
      // The crawl is whole all the same, and the next launch clears the folder first.
    }
  }

  #spawn(index: number, count: number): WorkerThread {
    const { pluginCode, systemProperties, trial } = this.job;
    const [memoryShare, packedModel, lease] = [memoryShareOf(count), this.#packedModel, this.lease?.memory];
    const inTurn = (work: () => void): void => this.#turns.add(() => this.gate.pass(work));
    return new WorkerThread(
      { index, memoryShare, packedModel, pluginCode, systemProperties, trial, lease },
      {
        received: (worker, message) => inTurn(() => this.#receive(worker, message)),
        asked: (worker, port, question, reply) => inTurn(() => worker.isEnded || this.#answer(port, question, reply)),
        died: (worker, cause) => inTurn(() => this.#replace(worker, cause)),
      },
    );
  }

  #broadcast(port: number, payload: unknown, outdatedPorts?: readonly number[]): void {
    const message: ToWorker = { kind: 'broadcast', port, payload };
    this.#history.add(message, outdatedPorts);
    if (this.#startWorker) for (const worker of this.workers) worker.post(message);
  }

  #answer(port: number, question: unknown, reply: (answer: unknown) => void): void {
    const answer = (this.ports[port]!.port as Query<unknown, unknown>).answer(question);
    if (answer instanceof Promise) answer.then(reply, (error: Error) => this.gate.fail(error));
    else reply(answer);
  }

  #receive(worker: WorkerThread, message: ToMain): void {
    if (worker.isEnded) return;
    switch (message.kind) {
      case 'batch':
        this.#count(message.counts);
        for (const [port, payload] of message.notices) (this.ports[port]!.port as Notice<unknown>).receive(payload);
        return this.#listener!.finished(message);
      case 'ask':
        return this.#answer(message.port, message.question, (answer) =>
          worker.post({ kind: 'answer', id: message.id, answer }),
        );
      case 'log':
        return this.#listener!.log(message.level, message.message);
      case 'scratchFailed':
        return this.#listener!.scratchFailed(message.toe, message.failure);
      case 'lapsed':
        return this.#listener!.lapsed(message.toe);
      case 'started':
        worker.hasStarted = true;
        if (this.#haveAllStarted) hastenCompiler();
        return this.#paceHeaps();
      case 'stopped':
        return this.#stopping.get(worker)?.();
    }
  }

  #count(counts: readonly number[]): void {
    for (let at = 0; at < counts.length; at += 2) (this.ports[counts[at]!]!.port as Counter).add(counts[at + 1]!);
  }

  get #haveAllStarted(): boolean {
    return this.workers.every(({ hasStarted }) => hasStarted);
  }

  #paceHeaps(): void {
    if (this.#haveAllStarted) this.#heapPacer.adjust();
  }

  #replaceHung(): void {
    const limit = this.job.controller.maxComputeSeconds.value;
    for (const worker of this.workers) {
      if (!worker.hasStarted || worker.checkSilence() < limit) continue;
      this.#replace(worker, new Error(`it computed for over ${limit} s without a break`));
    }
  }

  #replace(worker: WorkerThread, cause: Error): void {
    if (worker.isEnded || this.#stopping.has(worker)) return;
    void worker.end();
    if (!worker.hasStarted) throw new Error(`A worker could not start: ${cause.message}`, { cause });
    const { toe, processor, pattern } = worker.computing;
    const source = patternWithId(pattern);
    const activity = source === undefined ? '' : `, matching the pattern ${source}`;
    const place = processor < 0 || toe === 0 ? '' : ` in ${this.ports[processor]!.name.replace(/\.\w+$/, '')}`;
    this.#startWorker!((this.workers[worker.index] = this.#spawn(worker.index, this.workers.length)));
    this.#listener!.lost(worker, { toe, cause: cause.message + place + activity });
  }
}
