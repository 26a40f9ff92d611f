import { dirname } from 'node:path';
import { Hop } from '../../crawl/index.js';
import type { DiskStore } from '../../store/index.js';
import type { Job } from '../load-job.js';
import { EarlierCrawlReader } from './earlier-crawl-reader.js';
import { NO_LAUNCH, type EarlierCrawl, type KnownUri } from './earlier-crawl.js';
import type { Sources } from './find-sources.js';
import type { ImportNotes } from './import-notes.js';
import { TakeoverPlan, type Takeover } from './takeover-plan.js';

export interface TakeoverSummary extends Takeover {
  pending: number;
  /** Of the finished URIs. */
  failed: number;
  disregarded: number;
  /** Finished pages whose links came from the WARCs. */
  relinked: number;
  /** Of the pending URIs: finished pages whose links are nowhere. */
  refetched: number;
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
  await reader.read(sources);
  if (reader.isJournalTorn && sources.crawlLog.length === 0) {
    notes.warn(
      'What was fetched after the end of the recovery log will be fetched again. Name the whole launch folder to avoid that.',
    );
  }

  const from = dirname((sources.journal.at(-1) ?? sources.crawlLog.at(-1))!);
  const summary = { from, done: 0, pending: 0, failed: 0, disregarded: 0, relinked: 0, refetched: 0 };
  for await (const known of reader.crawl.all()) {
    const { href, hopPath, via, seed, sourceTag, disposition } = known;
    const uri = { href, hopPath, via, seed, sourceTag };
    if (known.lacksLinks || known.added > Math.max(known.journalled, known.logged)) {
      // Whatever waits for a prerequisite asks for it again.
      if (hopPath.endsWith(Hop.Prerequisite) && !known.lacksLinks) continue;
      plan.add('pending', { ...uri, wasQueued: known.launch !== NO_LAUNCH });
      summary.pending++;
      if (known.lacksLinks) summary.refetched++;
    } else {
      plan.add('done', { ...uri, disposition });
      summary.done++;
      if (disposition === 'failed' || disposition === 'disregarded') summary[disposition]++;
    }
    const links = reader.crawl.linksOf(known).filter((link) => isNews(link, known, reader.crawl));
    if (links.length > 0) {
      plan.add('links', { ...uri, links });
      summary.relinked++;
    }
    await plan.breathe();
  }
  await plan.finish({ from, done: summary.done });
  return summary;
}

/** The redirect of a seed is followed even to a URI that is known, unless the logs show that it was. */
function isNews(link: string, source: KnownUri, crawl: EarlierCrawl): boolean {
  const [address, hop] = link.split(' ', 2);
  const target = crawl.get(address!);
  return target === undefined || (hop === Hop.Redirect && source.seed !== undefined && target.via !== source.href);
}
