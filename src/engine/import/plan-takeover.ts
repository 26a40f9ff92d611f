import { Hop } from '../../crawl/index.js';
import { FormLoginProcessor } from '../../extract/index.js';
import type { DiskStore } from '../../store/index.js';
import type { Job } from '../load-job.js';
import { EarlierCrawlReader } from './earlier-crawl-reader.js';
import { isLeft, NO_LAUNCH, type EarlierCrawl, type KnownUri } from './earlier-crawl.js';
import { EarlierLogins } from './earlier-logins.js';
import type { Sources } from './find-sources.js';
import type { ImportNotes } from './import-notes.js';
import { launchLogsOf, type LaunchLogs } from './launch-logs.js';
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
  const queue = (known: KnownUri, hasForm?: true): void => {
    const { hopPath, via, terms } = known;
    plan.add('pending', {
      ...plannedUriOf(known),
      wasQueued: terms ? terms.isForced : (hasForm ?? known.launch !== NO_LAUNCH),
      needsScope: terms?.needsScope,
      isFromIndex: hopPath.endsWith(Hop.Manifest) ? crawl.get(via)?.isIndex : undefined,
      hasForm,
    });
    summary.pending++;
    if (hasForm) summary.logins++;
    else if (known.lacksLinks) summary.refetched++;
  };
  const carryOver = (known: KnownUri): void => {
    const { hopPath, disposition } = known;
    if (!isLeft(known)) {
      plan.add('done', { ...plannedUriOf(known), disposition });
      summary.done++;
      if (disposition === 'failed' || disposition === 'disregarded') summary[disposition]++;
      return;
    }
    // Whatever waits for a prerequisite asks for it again.
    if (known.lacksLinks || !hopPath.endsWith(Hop.Prerequisite)) queue(known);
  };

  const logins = new EarlierLogins(crawl.formPages);
  let unqueued = 0;
  for await (const known of crawl.all()) {
    if (known.queuing === 'lacking') unqueued++;
    if (!logins.holdBack(known)) carryOver(known);
    const links = crawl.linksOf(known).filter((link) => isNews(link, known, crawl));
    if (links.length > 0) {
      plan.add('links', { ...plannedUriOf(known), links, isFromIndex: known.isIndex });
      summary.relinked++;
    }
    await plan.breathe();
  }
  const { formPages, rest } = logins.settle({
    logsIn: job.container.ofType(FormLoginProcessor).length > 0,
    hasMore: summary.pending + summary.relinked > 0,
  });
  for (const known of formPages) queue(known, true);
  for (const known of rest) carryOver(known);
  await plan.finish({ from, done: summary.done });

  for (const warning of warningsOn(launches, reader, unqueued)) notes.warn(warning);
  return summary;
}

function* warningsOn(launches: LaunchLogs[], reader: EarlierCrawlReader, unqueued: number): Generator<string> {
  if (unqueued > 0 || reader.beginsMidway) {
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
