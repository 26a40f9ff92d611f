import { decodeUriLine, encodeUriLine, Status, type CrawlUri, type Disposition } from '../crawl/index.js';
import type { NodeHost } from '../engine/index.js';
import type { FrontierPartner, FrontierParts, WorkQueue } from '../frontier/index.js';
import { BoundedCache } from '../store/index.js';
import type { Holding, Holdings } from './holdings.js';
import type { Outbox } from './outbox.js';
import { ParkedQueues } from './parked-queues.js';
import { domainOfQueue, partitionOfDomain } from './partition-key.js';
import type { UriRecord, UriTerms } from './records.js';
import { VisitLog } from './visit-log.js';

/** So that a long run of URIs that others have finished does not hold up the heartbeats. */
const DROPS_PER_TURN = 2000;
const UNLOGGED_PER_TOE = 4;

/**
 * A queued URI keeps the offset of its record, by which a finished record names it. A prerequisite has no record, since
 * whoever needs it asks for it anew. It keeps the tenure in which it was queued instead, negated.
 */
const offsetOf = (uri: CrawlUri): number | undefined => uri.data?.clusterOffset as number | undefined;
const setOffset = (uri: CrawlUri, offset: number): void => uri.keep('clusterOffset', offset);

/** Makes the local frontier a cache of the partitions that this node holds. */
export class SharedFrontier implements FrontierPartner {
  parked!: ParkedQueues;
  visits!: VisitLog;
  /** No host is asked within its delay after this time. */
  restsFrom = 0;
  #parts!: FrontierParts;
  readonly #places = new BoundedCache<string, [domain: string, partition: number]>(20_000);
  /** The queues whose last visit Kafka does not have yet, and whether each waits to go on. */
  readonly #unlogged = new Map<string, boolean>();
  readonly #mostUnlogged: number;
  readonly #oncePrefix: string;

  constructor(
    private readonly host: NodeHost,
    private readonly outbox: Outbox,
    private readonly holdings: Holdings,
    private readonly partitions: number,
  ) {
    this.#mostUnlogged = UNLOGGED_PER_TOE * host.crawl.controller.maxToeThreads.value;
    this.#oncePrefix = host.state.reserve('once');
  }

  /** So many visits would be repeated after a crash that no more should be started. */
  get isBehind(): boolean {
    return this.#unlogged.size >= this.#mostUnlogged;
  }

  attach(parts: FrontierParts): void {
    this.#parts = parts;
    this.parked = new ParkedQueues(this.host.state, parts);
    this.visits = new VisitLog(this.host, this.outbox, parts);
  }

  /** The partitions with a visit that is in progress or not logged. */
  busyPartitions(): Set<number> {
    const fetching = this.host.control.activity().map(({ uri }) => uri.queueKey);
    return new Set([...fetching, ...this.#unlogged.keys()].map((key) => this.#partitionOf(key)));
  }

  schedule(uri: CrawlUri, source: CrawlUri | undefined): void {
    if (!uri.isPrerequisite || source === undefined)
      return this.#send(uri, uri.forceFetch ? { once: this.#nameOf(source) } : undefined);
    if (!this.mayMove(source.queueKey, uri.queueKey)) uri.queueKey = source.queueKey;
    const holding = this.holdings.open(this.#partitionOf(uri.queueKey));
    if (holding === undefined) return;
    setOffset(uri, -holding.cursor.tenure);
    if (this.#parts.markSeen(uri) || uri.forceFetch) this.#parts.enqueue(uri);
  }

  scheduleAt(uri: CrawlUri, notBefore: number): void {
    this.#send(uri, { once: `after ${this.#nameOf(uri)}`, notBefore });
  }

  include(uri: CrawlUri, included: Disposition): void {
    this.#send(uri, { included });
  }

  /** Takes the next record of a partition. Every owner reads them in the same order, and so queues the same ones. */
  receive(record: UriRecord, partition: number, offset: number): void {
    const [line, canonical, queueKey, directive, precedence, { once, notBefore, included } = {}] = record;
    const uri = Object.assign(decodeUriLine(line), { queueKey, directive, precedence });
    uri.canonical = canonical === 0 ? uri.uri.href : canonical;
    if (included) return this.#parts.include(uri, included);
    const isForced = once !== undefined && this.#isFirst(`${once} ${uri.uri.href}`);
    if (this.visits.fateOf(partition, offset) === 'done') {
      this.visits.forget(partition, offset);
      return this.visits.pass(uri);
    }
    const isNew = notBefore === undefined && this.#parts.markSeen(uri);
    if (!isNew && !isForced) return;
    setOffset(uri, offset);
    if (notBefore !== undefined) return this.#parts.enqueueAt(uri, notBefore);
    if (uri.isSeed) this.host.events.emit('seedAdded', uri);
    this.#parts.enqueue(uri);
  }

  mayMove(from: string, to: string): boolean {
    return this.#partitionOf(from) === this.#partitionOf(to);
  }

  isPending(uri: CrawlUri): boolean {
    const holding = this.holdings.open(this.#partitionOf(uri.queueKey));
    return holding !== undefined && this.#fateOf(uri, holding) !== 'done';
  }

  admits(queue: WorkQueue, now: number): boolean {
    const { rota } = this.#parts;
    const partition = this.#partitionOf(queue.key);
    const holding = this.holdings.open(partition);
    if (holding === undefined) {
      this.parked.park(queue, partition);
    } else if (this.#unlogged.has(queue.key)) {
      // It stays in process, so that a crash repeats at most one visit of each queue.
      this.#unlogged.set(queue.key, true);
      this.outbox.hurry();
    } else if (this.visits.takeRetirement(queue)) {
      this.#parts.retire(queue);
    } else {
      const isCurrent = this.#catchUp(queue, holding, now);
      const restedAt = Math.max(queue.wakeAt, Math.max(holding.since, this.restsFrom) + queue.restMs);
      if (queue.size === 0) rota.exhaust(queue);
      else if (now < restedAt || !isCurrent) rota.snooze(queue, Math.max(restedAt, now + 1));
      else return true;
    }
    return false;
  }

  finished(uri: CrawlUri, disposition: Disposition, queue: WorkQueue, spent: number): void {
    const [domain, partition] = this.#placeOf(queue.key);
    if (disposition === 'retried' && uri.status === Status.Deferred && !this.visits.hasEffects) return;
    const record = this.visits.recordOf(uri, offsetOf(uri) ?? -1, disposition, queue, spent);
    this.#unlogged.set(queue.key, false);
    this.outbox.add('finished', partition, record, domain, () => this.#logged(queue.key));
    if (this.#unlogged.size >= this.#mostUnlogged / 2) this.outbox.hurry();
  }

  /** Any other queue is parked when its turn comes, but one that rests for long would keep this node from being idle. */
  parkResting(): void {
    const { snoozed } = this.#parts.rota;
    const resting: [number, string][] = [];
    while (snoozed.size > 0) resting.push([snoozed.earliest, snoozed.removeFirst()]);
    for (const [until, key] of resting) {
      const partition = this.#partitionOf(key);
      if (this.holdings.open(partition)) snoozed.add(until, key);
      else this.parked.park(this.#parts.rota.find(key)!, partition);
    }
  }

  #logged(queueKey: string): void {
    const { rota } = this.#parts;
    if (this.#unlogged.get(queueKey)) rota.requeue(rota.find(queueKey)!);
    this.#unlogged.delete(queueKey);
  }

  /** Drops the first URIs while other nodes have finished them. Returns whether it came to one that they have not. */
  #catchUp(queue: WorkQueue, holding: Holding, now: number): boolean {
    for (let drops = 0; drops < DROPS_PER_TURN && queue.size > 0; drops++) {
      const uri = queue.peek();
      const fate = this.#fateOf(uri, holding);
      if (fate === undefined) return true;
      this.visits.forget(holding.partition, offsetOf(uri)!);
      if (fate === 'done') {
        this.#parts.dequeue(queue, uri, now);
        continue;
      }
      uri.attempts = Math.max(uri.attempts, fate);
      queue.update(uri);
      return true;
    }
    return false;
  }

  #fateOf(uri: CrawlUri, { partition, cursor }: Holding): ReturnType<VisitLog['fateOf']> {
    const offset = offsetOf(uri);
    if (offset === undefined || offset === -cursor.tenure) return undefined;
    return offset < 0 ? 'done' : this.visits.fateOf(partition, offset);
  }

  #send(uri: CrawlUri, terms: UriTerms | undefined): void {
    const { canonical, queueKey, directive, precedence } = uri;
    const [domain, partition] = this.#placeOf(queueKey);
    const record: UriRecord = [
      encodeUriLine(uri),
      canonical === uri.uri.href ? 0 : canonical,
      queueKey,
      directive,
      precedence,
    ];
    if (terms) record.push(terms);
    this.outbox.add('uris', partition, record, domain);
  }

  /** The same on each node that visits the source. */
  #nameOf(source: CrawlUri | undefined): string {
    const offset = (source && offsetOf(source)) ?? -1;
    if (offset >= 0) return `${this.#partitionOf(source!.queueKey)}:${offset}`;
    return `${this.outbox.writer}:${this.outbox.nextSerial()}`;
  }

  #isFirst(name: string): boolean {
    const { store } = this.host.state;
    if (store.get(this.#oncePrefix + name) !== undefined) return false;
    store.put(this.#oncePrefix + name, '');
    return true;
  }

  #partitionOf(queueKey: string): number {
    return this.#placeOf(queueKey)[1];
  }

  #placeOf(queueKey: string): [domain: string, partition: number] {
    let place = this.#places.get(queueKey);
    if (place === undefined) {
      const domain = domainOfQueue(queueKey);
      this.#places.set(queueKey, (place = [domain, partitionOfDomain(domain, this.partitions)]));
    }
    return place;
  }
}
