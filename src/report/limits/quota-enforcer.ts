import { autowired, bean, boolean, long, perUri, twinOf, type PerUri } from '../../container/index.js';
import {
  Frontier,
  Processor,
  ServerCache,
  Status,
  Tally,
  type CrawlUri,
  type Step,
  type WorkerContext,
} from '../../crawl/index.js';
import { TallyReader } from './tally-reader.js';

/** In the order that they are checked. */
const GROUPS = ['server', 'host', 'group'] as const;
const MEASURES = ['FetchSuccesses', 'SuccessKb', 'FetchResponses', 'AllKb', 'NovelKb', 'NovelUrls'] as const;
const QUOTAS = GROUPS.map((group) => MEASURES.map((measure) => `${group}Max${measure}` as const));

const quota = (what: string) => perUri(long, -1, `The most ${what}; -1 is no limit.`);
const sameAs = (original: PerUri<number>, name: string) =>
  twinOf(original, `As in Heritrix, this sets ${name}, which also limits each queue.`);
const kb = (bytes: number): number => Math.trunc(bytes / 1024);

/** Stops fetching from a server, host or queue that has had its share. It belongs early in the fetch chain. */
@bean('org.archive.crawler.prefetch.QuotaEnforcer')
export class QuotaEnforcer extends Processor {
  readonly serverMaxFetchSuccesses = quota('successful URIs of a server');
  readonly serverMaxSuccessKb = quota('KiB of successful URIs of a server');
  readonly serverMaxFetchResponses = quota('replies of a server');
  readonly serverMaxAllKb = quota('KiB of replies of a server');
  readonly serverMaxNovelKb = quota('KiB of a server, and of a queue, that are not duplicates');
  readonly serverMaxNovelUrls = quota('URIs of a server, and of a queue, that are not duplicates');
  readonly hostMaxFetchSuccesses = quota('successful URIs of a host');
  readonly hostMaxSuccessKb = quota('KiB of successful URIs of a host');
  readonly hostMaxFetchResponses = quota('replies of a host');
  readonly hostMaxAllKb = quota('KiB of replies of a host');
  readonly hostMaxNovelKb = quota('KiB of a host that are not duplicates');
  readonly hostMaxNovelUrls = quota('URIs of a host that are not duplicates');
  readonly groupMaxFetchSuccesses = quota('successful URIs of a queue');
  readonly groupMaxSuccessKb = quota('KiB of successful URIs of a queue');
  readonly groupMaxFetchResponses = quota('replies of a queue');
  readonly groupMaxAllKb = quota('KiB of replies of a queue');
  readonly groupMaxNovelKb = sameAs(this.serverMaxNovelKb, 'serverMaxNovelKb');
  readonly groupMaxNovelUrls = sameAs(this.serverMaxNovelUrls, 'serverMaxNovelUrls');
  readonly forceRetire = perUri(boolean, true, 'Retires the queue with its URIs. Otherwise each fails with -5003.');
  readonly serverCache = autowired(ServerCache, 'Holds the counts of servers and hosts.');
  readonly frontier = autowired(Frontier, 'Holds the counts of queues.');

  readonly amounts = new TallyReader(({ server, host, queue }) => {
    const { servers, hosts } = this.serverCache.value;
    return [
      server === undefined ? undefined : amountsOf(servers.get(server)?.tally),
      host === undefined ? undefined : amountsOf(hosts.get(host)?.tally),
      amountsOf(this.frontier.value.queueTally(queue)),
    ];
  });

  #worker: WorkerContext | undefined;
  #hasWarned = false;

  startOnWorker(worker: WorkerContext): void {
    this.#worker = worker;
  }

  protected handle(uri: CrawlUri): Step {
    const amounts = this.amounts.for(uri)!;
    for (const [group, names] of QUOTAS.entries()) {
      for (const [measure, amount] of amounts[group]?.entries() ?? []) {
        const name = names[measure]!;
        const limit = this.#limitOf(name, uri);
        if (limit < 0 || amount < limit) continue;
        uri.visit.annotate(`Q:${name.replace('groupMaxNovel', 'serverMaxNovel')}`);
        if (GROUPS[group] === 'host' && uri.uri.scheme === 'dns' && limit > 0) this.#warnOfLookups(name, uri);
        if (this.forceRetire.for(uri)) uri.visit.retireQueue = true;
        else uri.status = Status.BlockedByQuota;
        return 'finish';
      }
    }
  }

  /** A Heritrix quirk, which would otherwise end a broad crawl without a word. */
  #warnOfLookups(name: string, { uri }: CrawlUri): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.#worker?.log(
      'WARNING',
      `${name} has stopped ${uri.href}. As in Heritrix, all lookups count as one host, ` +
        `so no new host under this quota is reached any more. ${name.replace('host', 'server')} would limit each site alone.`,
    );
  }

  /** A Heritrix quirk: a queue's limits of novel content are those of a server. */
  #limitOf(name: (typeof QUOTAS)[number][number], uri: CrawlUri): number {
    if (name === 'groupMaxNovelKb') return this.serverMaxNovelKb.for(uri);
    return name === 'groupMaxNovelUrls' ? this.serverMaxNovelUrls.for(uri) : this[name].for(uri);
  }
}

function amountsOf(tally: Readonly<Tally> = new Tally()): number[] {
  const { successes, successBytes, responses, totalBytes, novelBytes, novelUris } = tally;
  return [successes, kb(successBytes), responses, kb(totalBytes), kb(novelBytes), novelUris];
}
