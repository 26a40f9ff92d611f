import type { FrontierCounts } from '../crawl/index.js';
import type { JavaPattern } from '../java/index.js';
import { describeQueue, type QueueDescription } from './describe-queue.js';
import { LINE_LEGEND, lineOf } from './frontier-reports.js';
import type { LongestQueues } from './longest-queues.js';
import type { QueueRota } from './queue-rota.js';
import type { WorkQueue } from './work-queue.js';

/** Lets the crawl go on between queues, and settles when the state may be touched again. */
export type Pause = () => Promise<void>;

const QUEUES_BETWEEN_PAUSES = 200;

/** What an operator may do to the queues of a running crawl. On main only. */
export class QueueOperations {
  constructor(
    private readonly counts: FrontierCounts,
    private readonly rota: QueueRota,
    private readonly longest: LongestQueues,
  ) {}

  get snoozedCount(): number {
    return this.rota.snoozed.size;
  }

  get inProcessCount(): number {
    return this.rota.inProcess.size;
  }

  /** Under the names and in the order of Heritrix's short frontier report. */
  get queueCounts(): Record<string, number> {
    const { queueCount, activeCount, inProcess, ready, snoozed, retired, precedenceFloor } = this.rota;
    const [inactive, eligible] = [this.rota.countInactive(), this.rota.countInactive(precedenceFloor)];
    return {
      totalQueues: queueCount,
      inProcessQueues: inProcess.size,
      readyQueues: ready.size,
      snoozedQueues: snoozed.size,
      activeQueues: activeCount,
      inactiveQueues: eligible,
      ineligibleQueues: inactive - eligible,
      retiredQueues: retired.size,
      exhaustedQueues: Math.max(0, queueCount - activeCount - inactive - retired.size),
    };
  }

  /** The first queues that match. Empty ones only fill the room that is left. */
  async describe(queues: JavaPattern, limit: number): Promise<QueueDescription[]> {
    const [filled, empty]: [QueueDescription[], QueueDescription[]] = [[], []];
    for await (const queue of this.rota.all()) {
      const list = queue.size > 0 ? filled : empty;
      if (list.length < limit && queues.matches(queue.key))
        list.push(describeQueue(this.rota.find(queue.key)!, this.rota));
      if (filled.length >= limit) break;
    }
    return [...filled, ...empty].slice(0, limit);
  }

  async countUris(queues: JavaPattern, uris: JavaPattern | undefined, pause: Pause): Promise<number> {
    let count = 0;
    for await (const queue of this.#queues(pause, queues)) {
      if (uris === undefined) count += queue.size;
      else for (const { uri } of queue) if (uris.matches(uri.href)) count++;
    }
    return count;
  }

  /** The URIs stay seen, and one that is being fetched is finished. As in Heritrix, those of retired queues are not counted. */
  async deleteUris(queues: JavaPattern, uris: JavaPattern, pause: Pause): Promise<number> {
    let count = 0;
    for await (const queue of this.#queues(pause, queues)) {
      const inProgress = this.rota.inProcess.has(queue.key) ? queue.lastPeeked : undefined;
      const removed = queue.removeWhere(({ uri: { href } }) => href !== inProgress && uris.matches(href));
      if (removed === 0) continue;
      this.rota.save(queue);
      this.longest.update(queue.key, queue.size);
      if (!queue.isCounted) continue;
      this.counts.queued -= removed;
      count += removed;
    }
    return count;
  }

  async queuedUris(queues: JavaPattern, uris: JavaPattern, limit: number, pause: Pause): Promise<string[]> {
    const found: string[] = [];
    for await (const queue of this.#queues(pause, queues)) {
      for (const { uri } of queue) {
        if (found.length >= limit) return found;
        if (uris.matches(uri.href)) found.push(uri.href);
      }
    }
    return found;
  }

  /** A queue that is still over its budget retires again at its turn. Returns how many there were. */
  reconsiderRetired(): number {
    let count = 0;
    for (let key; (key = this.rota.retired.shift()) !== undefined; count++) {
      const queue = this.rota.find(key)!;
      this.counts.queued += queue.size;
      this.rota.deactivate(queue);
    }
    return count;
  }

  /** Returns how many were snoozed. */
  wakeAll(): number {
    const count = this.snoozedCount;
    while (this.rota.snoozed.size > 0) {
      const queue = this.rota.find(this.rota.snoozed.removeFirst())!;
      // The rest that follows a continued launch ends too.
      queue.wakeAt = queue.restMs = 0;
      this.rota.requeue(queue);
    }
    return count;
  }

  /** A line for every queue, the empty ones too. */
  async *report(pause: Pause): AsyncIterable<string> {
    if (this.rota.queueCount > 0) yield LINE_LEGEND;
    for await (const queue of this.#queues(pause)) yield lineOf(queue);
  }

  /** The keys are read first, since a checkpoint may close the store during a pause. */
  async *#queues(pause: Pause, wanted?: JavaPattern): AsyncIterable<WorkQueue> {
    const keys: string[] = [];
    for await (const { key } of this.rota.all()) if (wanted?.matches(key) ?? true) keys.push(key);
    for (const [index, key] of keys.entries()) {
      if (index % QUEUES_BETWEEN_PAUSES === 0) await pause();
      yield this.rota.find(key)!;
    }
  }
}
