import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { ConfigModel, Registry } from '../../container/index.js';
import {
  Counter,
  decodeUriLine,
  discardRecordFiles,
  failureOf,
  isOutOfSpace,
  NoRoomForOutput,
  ScratchError,
  Status,
  type Attachment,
  type Broadcast,
  type CrawlUri,
  type Processor,
  type WorkerContext,
} from '../../crawl/index.js';
import { patternWatch } from '../../java/index.js';
import { Uri } from '../../uri/index.js';
import { buildCrawl, type Crawl } from '../build-crawl.js';
import { connectPorts, type NamedPort } from './connect-ports.js';
import { Lease } from './lease.js';
import { LeaseGuard, LeaseLapsed } from './lease-guard.js';
import { LinkFilter } from './link-filter.js';
import { Shared, type Dispatch, type ToMain, type ToWorker, type WorkerSetup } from './messages.js';
import { Outbox } from './outbox.js';

const HEARTBEAT_MS = 250;

/** A worker's side of the crawl: its own copy of the beans, and a toe for each URI that main sends. */
export class CrawlWorker {
  readonly #crawl: Crawl;
  readonly #ports: NamedPort[];
  readonly #outbox: Outbox;
  readonly #guard: LeaseGuard | undefined;
  readonly #awaited = new Map<number, (answer: unknown) => void>();
  #questions = 0;
  /** Messages that came while the beans were starting. */
  #early: ToWorker[] | undefined = [];

  constructor(
    private readonly setup: Omit<WorkerSetup, 'packedModel'>,
    private readonly main: MessagePort,
    model: ConfigModel,
    registry: Registry,
  ) {
    patternWatch.running = setup.shared.subarray(Shared.Pattern, Shared.Pattern + 1);
    this.#guard = setup.lease && new LeaseGuard(new Lease(setup.lease));
    this.#crawl = buildCrawl(model, registry, setup.trial);
    Uri.setMemoryShare(setup.memoryShare);
    const filter = new LinkFilter(this.#crawl.blocks, this.#crawl.frontier.ignoresRepeats);
    this.#outbox = new Outbox(filter, (batch, transfer) => main.postMessage(batch, transfer));
    this.#ports = connectPorts(this.#crawl.container, {
      notify: (port, payload) => this.#outbox.addNotice(port, payload),
      ask: (port, question) => this.#ask(port, question),
      askNow: (port, question) => this.#askNow(port, question),
    });
    this.#outbox.counters = this.#ports.map(({ port }) => port).filter((port) => port instanceof Counter);
    setInterval(() => setup.shared[Shared.Heartbeat]!++, HEARTBEAT_MS);
    main.on('message', (message: ToWorker) => this.#receive(message));
  }

  #receive(message: ToWorker): void {
    if (message.kind === 'start') return void this.#start(message.launchId, message.scratchPrefix);
    if (message.kind === 'answer') {
      this.#awaited.get(message.id)!(message.answer);
      this.#awaited.delete(message.id);
    } else if (this.#early) {
      this.#early.push(message);
    } else if (message.kind === 'dispatch') {
      for (const dispatch of message.dispatches) void this.#visit(this.#uriOf(dispatch));
    } else if (message.kind === 'broadcast') {
      (this.#ports[message.port]!.port as Broadcast<unknown>).receive(message.payload);
    } else {
      void this.#stop();
    }
  }

  async #start(launchId: string, scratchPrefix: string): Promise<void> {
    const { container, controller, beans } = this.#crawl;
    container.setLaunchId(launchId);
    let scratchFiles = 0;
    const context: WorkerContext = {
      index: this.setup.index,
      systemProperties: this.setup.systemProperties,
      recordingMemoryBytes: controller.recorderInBufferBytes.value,
      leaseSignal: () => this.#guard?.signal,
      scratchPath: () => `${scratchPrefix}${scratchFiles++}`,
      log: (level, message) => this.#post({ kind: 'log', level, message }),
    };
    for (const bean of beans) await bean.startOnWorker?.(context);
    this.#post({ kind: 'started' });
    const early = this.#early!;
    this.#early = undefined;
    for (const message of early) this.#receive(message);
  }

  async #stop(): Promise<void> {
    for (const bean of this.#crawl.beans.toReversed()) await bean.stopOnWorker?.();
    this.#outbox.send();
    this.#post({ kind: 'stopped' });
  }

  #uriOf([toe, line, queueKey, directive, precedence, host, server, attachments]: Dispatch): CrawlUri {
    const uri = decodeUriLine(line);
    uri.queueKey = queueKey;
    uri.directive = directive;
    uri.precedence = precedence;
    const { visit } = uri;
    visit.toe = toe;
    visit.host = host;
    visit.server = server;
    for (const [port, payload] of attachments ?? []) visit.set(this.#ports[port]!.port as Attachment<unknown>, payload);
    return uri;
  }

  async #visit(uri: CrawlUri): Promise<void> {
    const { controller, sheets, steps } = this.#crawl;
    const { shared } = this.setup;
    // Main reads these if the thread hangs or dies, to blame only this URI.
    const entering = (processor: Processor | undefined): void => {
      shared[Shared.Heartbeat]!++;
      shared[Shared.ComputingToe] = processor === undefined ? 0 : uri.visit.toe;
      shared[Shared.ComputingProcessor] = processor?.urisProcessed.id ?? 0;
    };
    try {
      shared[Shared.ComputingToe] = uri.visit.toe;
      shared[Shared.ComputingProcessor] = -1;
      sheets.applyTo(uri);
      uri.visit.improved = steps.improvements.value.for(uri);
      const checkLease = this.#guard?.begin();
      const preparing = controller.candidateChain.value.prepareVisit(uri);
      if (preparing) {
        entering(undefined);
        await preparing;
      }
      const fetching = controller.fetchChain.value.run(
        uri,
        checkLease ? (processor) => (processor && checkLease(), entering(processor)) : entering,
      );
      if (fetching) await fetching;
      checkLease?.();
      const disposing = steps.dispose(uri, entering);
      if (disposing) {
        uri.visit.recording?.forgetContent();
        await disposing;
      }
    } catch (error) {
      if (error instanceof LeaseLapsed) {
        await discardRecordFiles(uri.visit);
        return this.#post({ kind: 'lapsed', toe: uri.visit.toe });
      }
      const isFull = isOutOfSpace(error);
      if (isFull || error instanceof ScratchError) {
        const bytes = await discardRecordFiles(uri.visit);
        const isOutput = error instanceof NoRoomForOutput;
        const failure = { url: uri.uri.href, message: (error as Error).message, isFull, isOutput, bytes };
        return this.#post({ kind: 'scratchFailed', toe: uri.visit.toe, failure });
      }
      const failure = (uri.visit.runtimeFailure = failureOf(error));
      uri.status = Status.RuntimeException;
      uri.visit.annotate(`err=${failure.name}`);
      this.#post({
        kind: 'log',
        level: 'SEVERE',
        message: `${uri.toString()} failed with ${failure.name}: ${failure.message}`,
      });
    } finally {
      entering(undefined);
      uri.visit.recording?.response.discard();
    }
    this.#outbox.addOutcome(uri);
  }

  #ask(port: number, question: unknown): Promise<unknown> {
    const id = this.#questions++;
    this.#post({ kind: 'ask', id, port, question });
    return new Promise((answered) => this.#awaited.set(id, answered));
  }

  #askNow(port: number, question: unknown): unknown {
    const { shared, questions } = this.setup;
    Atomics.store(shared, Shared.Answered, 0);
    questions.postMessage([port, question]);
    while (Atomics.wait(shared, Shared.Answered, 0, HEARTBEAT_MS) === 'timed-out') shared[Shared.Heartbeat]!++;
    return receiveMessageOnPort(questions)!.message;
  }

  #post(message: ToMain): void {
    this.main.postMessage(message);
  }
}
