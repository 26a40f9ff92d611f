import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '../../container/index.js';
import { HistoryImport, type HistoryCounts } from '../../recrawl/index.js';
import { SourceError } from '../../sources/index.js';
import { DiskStore, syncFolder, type LineSorter } from '../../store/index.js';
import { StateFolder } from '../commit/state-folder.js';
import { awaitingTakeover, openLaunchState, unfinishedLaunchIn } from '../launch-state.js';
import { launchProblems, type Job } from '../load-job.js';
import { findSources, type Sources } from './find-sources.js';
import { ImportNotes } from './import-notes.js';
import { planTakeover, type TakeoverSummary } from './plan-takeover.js';
import { readCaptures } from './read-captures.js';
import { spill, writeAll } from './spill.js';
import type { Takeover } from './takeover-plan.js';

export interface ImportOptions {
  /** Gives up the job's own unfinished launch for the imported one. */
  fresh?: boolean;
  skipDamaged?: boolean;
}

export interface ImportSummary {
  sources: Sources;
  notes: ImportNotes;
  takeover?: TakeoverSummary & { isPlanned: boolean };
  /** An earlier import that no run had begun. A planned takeover has replaced it. */
  waiting?: Takeover;
  history?: HistoryCounts & { captures: number };
}

const NO_HISTORY = `The job keeps no history that WARC or CDX files could fill. Add either set of beans from org.archive.modules.recrawl:
  by URI:     PersistLoadProcessor before fetchHttp, FetchHistoryProcessor after it, PersistStoreProcessor after warcWriter
  by content: BdbContentDigestHistory, ContentDigestHistoryLoader before warcWriter, ContentDigestHistoryStorer after it`;

/** Reads every source into scratch files first, so that a faulty one leaves the job as it was. */
export async function importSources(job: Job, paths: string[], options: ImportOptions): Promise<ImportSummary> {
  const notes = new ImportNotes(options.skipDamaged ?? false);
  const sources = await findSources(paths, notes);
  const history = new HistoryImport(job.container);
  const hasLogs = sources.journal.length + sources.crawlLog.length > 0;
  if (!history.hasTargets && (!hasLogs || sources.namesIndex)) throw new SourceError(NO_HISTORY);
  if (!history.hasTargets) sources.cdx.splice(0).forEach(() => notes.skip('indexes, since the job keeps no history'));
  const problems = hasLogs ? launchProblems(job) : [];
  if (problems.length > 0) throw new ConfigError(problems);

  const folder = await StateFolder.open(job.frontier.stateFolder);
  const staging = join(folder.path, 'import');
  const opened: DiskStore[] = [];
  const open = async (name: string): Promise<DiskStore> =>
    opened[opened.push(await DiskStore.open(join(staging, name))) - 1]!;
  const scratch = HistoryImport.scratchIn(join(staging, 'captures'));
  const summary: ImportSummary = { sources, notes };
  try {
    rmSync(staging, { recursive: true, force: true });
    if (hasLogs) {
      if (!options.fresh) await refuseUnfinished(folder);
      summary.waiting = await waitingImportIn(folder);
      const stores = { scratch: await open('uris'), launch: await open('launch') };
      const takeover = await planTakeover(job, sources, stores, notes);
      summary.takeover = { ...takeover, isPlanned: takeover.pending + takeover.relinked > 0 };
      await stores.launch.close();
    }
    if (history.hasTargets && sources.warc.length + sources.cdx.length > 0) {
      const captures = await readCaptures(sources, history, scratch, notes);
      summary.history = { captures, ...(await mergeHistory(history, scratch, folder)) };
    }
    if (summary.takeover?.isPlanned) {
      // This closes the files of an unfinished launch, as `run --fresh` does.
      const { warnings } = await openLaunchState(job, folder, { fresh: true });
      for (const warning of warnings) notes.warn(warning);
      await folder.replaceLaunch();
      renameSync(join(staging, 'launch'), folder.launchPath);
      await syncFolder(folder.path);
    }
    return summary;
  } finally {
    for (const each of [scratch, ...opened]) await each.close();
    rmSync(staging, { recursive: true, force: true });
    await folder.close();
  }
}

async function refuseUnfinished(folder: StateFolder): Promise<void> {
  const launchId = await unfinishedLaunchIn(folder);
  if (launchId === undefined) return;
  throw new SourceError(
    `The job has an unfinished launch of its own, ${launchId}. Finish it with "inheritrix run", or add --fresh to give it up.`,
  );
}

async function waitingImportIn(folder: StateFolder): Promise<Takeover | undefined> {
  try {
    return folder.hasLaunch ? awaitingTakeover(await folder.openLaunch()) : undefined;
  } catch {
    // `--fresh` gives up a damaged launch too, and any other fault comes up again when the launch is replaced.
    return undefined;
  }
}

/** An interrupted merge leaves a sound history, which the same import completes. */
async function mergeHistory(history: HistoryImport, scratch: LineSorter, folder: StateFolder): Promise<HistoryCounts> {
  const stores = new Map<string, DiskStore>();
  for (const path of history.folders) stores.set(path, await folder.openLasting(path));
  const counts = await history.merge(scratch, stores, async () => {
    for (const store of stores.values()) await spill(store);
  });
  for (const store of stores.values()) await writeAll(store);
  return counts;
}
