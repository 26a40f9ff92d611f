import { Hop } from '../../crawl/index.js';
import type { DiskStore } from '../../store/index.js';
import type { Job } from '../load-job.js';
import { EarlierCrawlReader } from './earlier-crawl-reader.js';
import { isLeft, NO_LAUNCH, type EarlierCrawl, type KnownUri } from './earlier-crawl.js';
import { EarlierLogins } from './earlier-logins.js';
import type { Sources } from './find-sources.js';
import type { ImportNotes } from './import-notes.js';
import { launchLogsOf, type LaunchLogs } from './launch-logs.js';
import { LoginProvinces } from './login-provinces.js';
import { spill } from './spill.js';
import { TakeoverPlan, type PlannedUri, type Takeover } from './takeover-plan.js';

export interface TakeoverSummary extends Takeover {
  pending: number;
  /** Of the finished URIs. */
  failed: number;
  disregarded: number;
  /** Finished pages whose links came from the WARCs. */
  relinked: number;
  /** Of the pending URIs: finished pages whose links are nowhere. */
  refetched: number;
  /** Of the pending URIs: pages whose form is to be sent. */
  logins: number;
}

/** Works out from an earlier crawl's logs what is left of it, and writes that into the store of a launch to come. */
export async function planTakeover(
  job: Job,
  sources: Sources,
  stores: { scratch: DiskStore; launch: DiskStore },
  notes: ImportNotes,
): Promise<TakeoverSummary> {
  const plan = new TakeoverPlan(stores.launch);
  const reader = new EarlierCrawlReader(job, stores.scratch, plan, notes);
  const launches = await launchLogsOf(sources);
  await reader.read(launches, sources);
  const { crawl } = reader;

  const from = launches.at(-1)!.folder;
  const summary = { from, done: 0, pending: 0, failed: 0, disregarded: 0, relinked: 0, refetched: 0, logins: 0 };
  const provinces = new LoginProvinces(job, stores.scratch);
  const queue = (known: KnownUri, terms: Pick<PlannedUri, 'wasQueued' | 'needsScope' | 'hasForm'>): void => {
    const isFromIndex = known.hopPath.endsWith(Hop.Manifest) ? crawl.get(known.via)?.isIndex : undefined;
    plan.add('pending', { ...plannedUriOf(known), ...terms, isFromIndex });
    summary.pending++;
    if (terms.hasForm) summary.logins++;
    else if (known.lacksLinks) summary.refetched++;
  };
  const finish = (known: KnownUri, needsScope?: boolean): void => {
    const { disposition } = known;
    plan.add('done', { ...plannedUriOf(known), disposition, needsScope });
    summary.done++;
    if (disposition === 'failed' || disposition === 'disregarded') summary[disposition]++;
  };
  /** True if that has queued it. */
  const carryOver = (known: KnownUri): boolean => {
    const { hopPath, listings } = known;
    // Whatever waits for a prerequisite asks for it again.
    const isQueued = isLeft(known) && (known.lacksLinks === true || !hopPath.endsWith(Hop.Prerequisite));
    if (listings) {
      for (const { action, needsScope } of listings) {
        if (action === 'include') finish(known, needsScope);
        else if (isQueued) queue(known, { wasQueued: action === 'force', needsScope });
      }
    } else if (isQueued) queue(known, { wasQueued: known.launch !== NO_LAUNCH });
    else if (!isLeft(known)) finish(known);
    return isQueued;
  };

  for await (const page of crawl.formPages()) provinces.addFormPage(page);
  const logins = new EarlierLogins(crawl, provinces, stores.scratch);
  let unqueued = 0;
  for await (const known of crawl.all()) {
    if (known.queuing === 'lacking') unqueued++;
    if (!logins.holdBack(known) && carryOver(known)) provinces.noteWork(known.href);
    const links = crawl.linksOf(known).filter((link) => isNews(link, known, crawl));
    if (links.length > 0) {
      plan.add('links', { ...plannedUriOf(known), links, isFromIndex: known.isIndex });
      summary.relinked++;
      for (const link of links) provinces.noteWork(link.split(' ', 1)[0]!);
    }
    await spill(stores.scratch);
    await plan.breathe();
  }
  for await (const { known, isForForm } of logins.settle()) {
    if (isForForm) queue(known, { wasQueued: true, hasForm: true });
    else carryOver(known);
    await plan.breathe();
  }
  await plan.finish({ from, done: summary.done });

  for (const warning of warningsOn(launches, reader, unqueued)) notes.warn(warning);
  return summary;
}

function* warningsOn(launches: LaunchLogs[], reader: EarlierCrawlReader, unqueued: number): Generator<string> {
  if (unqueued > 0 || reader.crawl.strayStart !== undefined) {
    const sign =
      unqueued > 0 ? `${unqueued} URIs were finished that no recovery log has queued` : 'crawl.log begins in mid-crawl';
    yield (
      `An earlier log is missing: ${sign}. What only that log had queued is lost, and what it had finished may be fetched again. ` +
      'Import again, and name every launch of the crawl in one command.'
    );
  }
  const shared = launches.find(({ folder }, at) => folder === launches[at + 1]?.folder);
  if (shared) {
    yield (
      `${shared.folder} holds the logs of several launches, which are taken as one crawl. ` +
      'If the earlier ones were other crawls, name only the files of the last.'
    );
  }
  if (reader.isJournalTorn && launches.every(({ crawlLog }) => crawlLog.length === 0))
    yield 'What was fetched after the end of the recovery log will be fetched again. Name the whole launch folder to avoid that.';
}

const plannedUriOf = ({ href, hopPath, via, seed, sourceTag }: KnownUri): PlannedUri => ({
  href,
  hopPath,
  via,
  seed,
  sourceTag,
});

/** The redirect of a seed is followed even to a URI that is known, unless the logs show that it was. */
function isNews(link: string, source: KnownUri, crawl: EarlierCrawl): boolean {
  const [address, hop] = link.split(' ', 2);
  const target = crawl.get(address!);
  return target === undefined || (hop === Hop.Redirect && source.seed !== undefined && target.via !== source.href);
}
