import { CrawlUri, Hop, ServerCache, type Disposition, type Effect } from '../crawl/index.js';
import type { NodeHost } from '../engine/index.js';
import { FormLoginProcessor } from '../extract/form-login-processor.js';
import { CookieStore } from '../fetch/cookies/cookie-store.js';
import { FetchHttp } from '../fetch/index.js';
import { FetchWhois } from '../fetch/whois/fetch-whois.js';
import { QueueState, type FrontierParts, type WorkQueue } from '../frontier/index.js';
import { Uri } from '../uri/index.js';
import type { Cursor } from './holdings.js';
import type { Outbox } from './outbox.js';
import type { FinishedRecord } from './records.js';

const NO_BYTES = Buffer.alloc(0);
const DONE = 'done';

/** Writes a record of each visit, and repeats here what the visits of other nodes did to their frontier. */
export class VisitLog {
  /** The effects that change what is known of a site, by the names of their ports. */
  readonly #sharedEffects: Map<string, Effect<never>>;
  readonly #servers: ServerCache;
  readonly #prefix: string;
  #effects: FinishedRecord[10] = [];

  constructor(
    private readonly host: NodeHost,
    private readonly outbox: Outbox,
    private readonly parts: FrontierParts,
  ) {
    const { container, controller } = host.crawl;
    const effects: Effect<never>[] = [
      ...container.ofType(ServerCache).flatMap((bean) => [bean.hostChange, bean.serverChange, bean.robotsChange]),
      ...container.ofType(CookieStore).map((bean) => bean.arrivals),
      ...container.ofType(FetchHttp).map((bean) => bean.credentialAccepted),
      ...container.ofType(FormLoginProcessor).map((bean) => bean.countForm),
      ...container.ofType(FetchWhois).flatMap((bean) => [bean.progressed, bean.referred]),
    ];
    this.#sharedEffects = new Map(effects.map((effect) => [effect.name, effect]));
    this.#servers = controller.serverCache.value;
    this.#prefix = host.state.reserve('m');
  }

  get hasEffects(): boolean {
    return this.#effects.length > 0;
  }

  noteEffect({ name }: Effect<unknown>, payload: unknown): void {
    if (this.#sharedEffects.has(name)) this.#effects.push([name, payload]);
  }

  recordOf(uri: CrawlUri, offset: number, disposition: Disposition, queue: WorkQueue, spent: number): FinishedRecord {
    const { visit, policyBasis } = uri;
    const results: FinishedRecord[9] = [
      uri.status,
      visit.contentSize,
      visit.fetchCompleted,
      visit.warcNovelRecords,
      visit.warcNovelBytes,
    ];
    if (visit.revisit) results.push(visit.revisit.kind);
    return [
      this.outbox.writer,
      this.outbox.nextSerial(),
      offset,
      uri.uri.href,
      policyBasis === uri.uri ? '' : policyBasis.href,
      queue.key,
      disposition,
      uri.attempts,
      [spent, queue.restMs, queue.wakeAt, visit.retireQueue ? 1 : 0],
      results,
      this.#effects.splice(0),
    ];
  }

  replay(text: string, partition: number, { serials }: Cursor): void {
    const record = JSON.parse(text) as FinishedRecord;
    const [writer, serial, offset, url, basis, queueKey, disposition, attempts, charge, results, effects] = record;
    if (this.outbox.wrote(writer, serial) || serial <= (serials[writer] ?? 0)) return;
    serials[writer] = serial;

    const uri = visitedUri(url, basis, results);
    if (offset < 0) this.parts.prepare(uri);
    uri.queueKey = queueKey;
    const queue = this.parts.queueFor(uri);
    const [spent, restMs, wakeAt, retires] = charge;
    queue.spend(spent);
    queue.restMs = restMs;
    queue.wakeAt = Math.max(queue.wakeAt, wakeAt);
    if (disposition === 'failed') queue.errors++;
    for (const tally of [queue.tally, ...this.#servers.talliesOf(uri)]) tally.count(uri, disposition);
    this.parts.rota.save(queue);
    for (const [port, payload] of effects) this.#sharedEffects.get(port)?.apply(payload as never, uri, NO_BYTES);

    this.#followRetirement(queue, retires === 1);
    const { store } = this.host.state;
    if (offset >= 0) {
      const key = this.#keyOf(partition, offset);
      if (store.get(key) !== DONE) store.put(key, disposition === 'retried' ? String(attempts) : DONE);
    } else if (disposition !== 'retried') {
      this.pass(uri);
    }
  }

  /** Counts a URI as if it had been queued here. */
  pass(uri: CrawlUri): void {
    if (uri.canonical !== '') this.parts.markSeen(uri);
    const queue = this.parts.queueFor(uri);
    queue.tally.scheduled++;
    this.parts.rota.save(queue);
    this.#servers.countScheduled(uri);
  }

  /** What other nodes have done with a URI: finished it, tried it so many times, or nothing. */
  fateOf(partition: number, offset: number): typeof DONE | number | undefined {
    const mark = this.host.state.store.get(this.#keyOf(partition, offset));
    return mark === undefined || mark === DONE ? mark : Number(mark);
  }

  forget(partition: number, offset: number): void {
    this.host.state.store.delete(this.#keyOf(partition, offset));
  }

  /** True once, if another node has retired the queue. */
  takeRetirement({ key }: WorkQueue): boolean {
    const { store } = this.host.state;
    if (store.get(this.#prefix + key) === undefined) return false;
    store.delete(this.#prefix + key);
    return true;
  }

  /** The last visit decides: one that follows a retirement shows that the queue was revived. */
  #followRetirement(queue: WorkQueue, retires: boolean): void {
    const isRetiredHere = queue.state === QueueState.Retired;
    if (retires) return isRetiredHere ? undefined : this.host.state.store.put(this.#prefix + queue.key, '');
    this.takeRetirement(queue);
    if (!isRetiredHere) return;
    this.parts.counts.queued += queue.size;
    this.parts.rota.revive(queue);
  }

  #keyOf(partition: number, offset: number): string {
    return `${this.#prefix}${partition}\t${offset}`;
  }
}

/** As much of a visited URI as sheets and tallies look at. */
function visitedUri(url: string, basis: string, results: FinishedRecord[9]): CrawlUri {
  const uri = new CrawlUri(Uri.trusted(url), basis && Hop.Prerequisite, basis ? Uri.trusted(basis) : undefined);
  const { visit } = uri;
  [uri.status, visit.contentSize, visit.fetchCompleted, visit.warcNovelRecords, visit.warcNovelBytes] = results;
  if (results[5]) visit.revisit = { kind: results[5], profile: '', headers: [] };
  return uri;
}
