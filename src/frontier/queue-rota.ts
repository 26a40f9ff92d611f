import { DiskFifo, type FifoState, type State, type Table } from '../store/index.js';
import { RetiredQueues } from './retired-queues.js';
import { TimeHeap } from './time-heap.js';
import { QueueState, WorkQueue } from './work-queue.js';

/** A time before any at which a queue wakes by itself. */
export const CUT_SHORT = -1;

interface SavedRota {
  queueCount: number;
  /** By precedence. */
  inactive: Record<string, FifoState>;
  retired?: FifoState;
  staleRetired?: number;
}

/**
 * Holds all queues and says whose turn is next. Only the keys of active queues are in memory; an inactive queue is
 * activated when no active one is ready, so their number follows the speed of the crawl, not its size.
 */
export class QueueRota {
  readonly inProcess = new Map<string, WorkQueue>();
  readonly ready = new Set<string>();
  readonly snoozed = new TimeHeap<string>();
  /** Ordered by precedence. */
  readonly inactive: { precedence: number; keys: DiskFifo }[] = [];
  readonly retired: RetiredQueues;
  /** A new iterator would first step over every key that was deleted. This one must never be asked past the end. */
  readonly #readyInTurn = this.ready.values();
  readonly #queues: Table<WorkQueue>;
  readonly #saved: SavedRota;
  readonly #chunkPrefix: string;
  readonly #listPrefix: string;
  readonly #activePrefix: string;

  constructor(
    private readonly state: State,
    readonly precedenceFloor: number,
  ) {
    this.#chunkPrefix = state.reserve('u');
    this.#listPrefix = state.reserve('l');
    this.#activePrefix = state.reserve('a');
    this.#queues = state.table('q', WorkQueue.codec(state.store, this.#chunkPrefix));
    const saved = (this.#saved = state.keep<SavedRota>('rota', { queueCount: 0, inactive: {} }));
    this.retired = new RetiredQueues(state.store, `${this.#listPrefix}retired\t`, saved.retired, saved.staleRetired);
    for (const precedence of Object.keys(saved.inactive)) this.#inactiveList(Number(precedence));
    state.beforeCommit(() => {
      for (const { precedence, keys } of this.inactive) saved.inactive[precedence] = keys.state;
      saved.retired = this.retired.state;
      saved.staleRetired = this.retired.staleCount || undefined;
    });
  }

  get queueCount(): number {
    return this.#saved.queueCount;
  }

  get activeCount(): number {
    return this.inProcess.size + this.ready.size + this.snoozed.size;
  }

  countInactive(below = Infinity): number {
    return this.inactive.reduce((sum, { precedence, keys }) => sum + (precedence < below ? keys.size : 0), 0);
  }

  /** Finds the queues that were active when the launch was last committed. */
  async restoreActive(): Promise<void> {
    for await (const [entry] of this.state.store.entries(this.#activePrefix)) {
      const queue = this.find(entry.slice(this.#activePrefix.length))!;
      this.snoozed.add(queue.wakeAt, queue.key);
    }
  }

  find(key: string): WorkQueue | undefined {
    return this.inProcess.get(key) ?? this.#queues.get(key);
  }

  create(key: string): WorkQueue {
    this.#saved.queueCount++;
    return new WorkQueue(key, this.state.store, this.#chunkPrefix);
  }

  save(queue: WorkQueue): void {
    this.#queues.put(queue.key, queue);
  }

  /** Copies, which the crawl soon leaves behind. */
  async *all(isWanted?: (key: string) => boolean): AsyncIterable<WorkQueue> {
    for await (const [, queue] of this.#queues.entries(isWanted)) yield queue;
  }

  /** Wakes the first snoozed queue, if it is due. */
  wakeOne(now: number): boolean {
    const { earliest } = this.snoozed;
    if (earliest > now) return false;
    const woken = this.find(this.snoozed.removeFirst())!;
    woken.wakeAt = 0;
    // The rest that follows a continued launch ends too.
    if (earliest <= CUT_SHORT) woken.restMs = 0;
    this.requeue(woken);
    return true;
  }

  /** Makes the queues that are snoozed now due at `CUT_SHORT`, without loading them. */
  cutRestsShort(): void {
    this.snoozed.moveAllBy(CUT_SHORT - this.snoozed.latest);
  }

  /**
   * Removes the first entry of the best list if it is out of date, and lists its queue anew if that has become less
   * urgent. Millions in a row may be, so a caller that must not stall does this before `take`.
   */
  correctOneEntry(): boolean {
    const precedence = this.#bestWaiting();
    if (precedence >= this.precedenceFloor) return false;
    const keys = this.#inactiveList(precedence);
    const queue = this.find(keys.peek()!)!;
    // A queue that moved to a better list left its old entry behind.
    const isListedHere = queue.state === QueueState.Inactive && queue.listedAt === precedence;
    if (isListedHere && queue.precedence <= precedence) return false;
    keys.shift();
    if (isListedHere) this.deactivate(queue);
    return true;
  }

  /** The next queue that may be worked on. It counts as in process until it is given another state. */
  take(): WorkQueue | undefined {
    const queue = this.ready.size === 0 ? this.#activateNext() : this.#takeReady();
    if (queue === undefined) return undefined;
    this.inProcess.set(queue.key, queue);
    return queue;
  }

  /** The queue goes on with its turn, unless a more urgent one is waiting. */
  requeue(queue: WorkQueue): void {
    const { precedence } = queue;
    if (precedence >= this.precedenceFloor || this.#bestWaiting() < precedence) return this.deactivate(queue);
    this.#settle(queue, QueueState.Active);
    this.ready.add(queue.key);
  }

  snooze(queue: WorkQueue, until: number): void {
    queue.wakeAt = until;
    this.#settle(queue, QueueState.Active);
    this.snoozed.add(until, queue.key);
  }

  deactivate(queue: WorkQueue): void {
    queue.listedAt = queue.precedence;
    this.#settle(queue, QueueState.Inactive);
    this.#inactiveList(queue.listedAt).push(queue.key);
  }

  exhaust(queue: WorkQueue): void {
    this.#settle(queue, QueueState.Exhausted);
  }

  retire(queue: WorkQueue): void {
    this.#settle(queue, QueueState.Retired);
    this.retired.push(queue.key);
  }

  /** Takes one queue out of retirement. */
  revive(queue: WorkQueue): void {
    this.retired.remove(queue.key);
    this.deactivate(queue);
  }

  /** Whoever parks a queue must remember it, and deactivate it later. */
  park(queue: WorkQueue): void {
    this.#settle(queue, QueueState.Parked);
  }

  #settle(queue: WorkQueue, state: number): void {
    this.inProcess.delete(queue.key);
    if (state !== QueueState.Active) queue.spentBeforeTurn = -1;
    if (queue.state !== state) {
      if (state === QueueState.Active) this.state.store.put(this.#activePrefix + queue.key, '');
      else if (queue.state === QueueState.Active) this.state.store.delete(this.#activePrefix + queue.key);
      queue.state = state;
    }
    this.save(queue);
  }

  #bestWaiting(): number {
    return this.inactive.find(({ keys }) => keys.size > 0)?.precedence ?? Infinity;
  }

  #takeReady(): WorkQueue {
    const key = this.#readyInTurn.next().value!;
    this.ready.delete(key);
    return this.find(key)!;
  }

  #activateNext(): WorkQueue | undefined {
    while (this.correctOneEntry());
    const precedence = this.#bestWaiting();
    if (precedence >= this.precedenceFloor) return undefined;
    const queue = this.find(this.#inactiveList(precedence).shift()!)!;
    this.#settle(queue, QueueState.Active);
    return queue;
  }

  #inactiveList(precedence: number): DiskFifo {
    const found = this.inactive.find((list) => list.precedence === precedence);
    if (found) return found.keys;
    const keys = new DiskFifo(this.state.store, `${this.#listPrefix}${precedence}\t`, this.#saved.inactive[precedence]);
    this.inactive.push({ precedence, keys });
    this.inactive.sort((a, b) => a.precedence - b.precedence);
    return keys;
  }
}
