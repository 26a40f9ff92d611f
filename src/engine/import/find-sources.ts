import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  byLaunch,
  oldestFirst,
  SourceError,
  sourceKindOf,
  splitLogName,
  type SourceKind,
} from '../../sources/index.js';
import type { ImportNotes } from './import-notes.js';

export type Sources = Record<SourceKind, string[]> & {
  /** An index was asked for, and not just found beside logs or WARCs. */
  namesIndex: boolean;
};

/** Sorts files, and the files in folders, by what they hold. Each list is in the order in which it was written. */
export async function findSources(paths: string[], notes: ImportNotes): Promise<Sources> {
  const sources: Sources = { journal: [], crawlLog: [], action: [], warc: [], cdx: [], namesIndex: false };
  const visited = new Map<string, boolean>();
  const visit = async (given: string, isNamed: boolean): Promise<boolean> => {
    const found = statSync(given, { throwIfNoEntry: false });
    if (found === undefined) return false;
    const path = realpathSync(given);
    let isUsed = visited.get(path);
    if (isUsed !== undefined) return isUsed;
    visited.set(path, (isUsed = false));
    if (found.isDirectory()) {
      for (const name of readdirSync(path)) isUsed = (await visit(join(path, name), false)) || isUsed;
    } else {
      const kind = found.isFile() ? await sourceKindOf(path, isNamed, (message) => notes.damage(message)) : undefined;
      if (kind) sources[kind].push(path);
      else notes.skip('files of another kind');
      isUsed = kind !== undefined;
      if (isNamed && (kind === 'journal' || kind === 'crawlLog'))
        for (const part of earlierPartsOf(path)) await visit(part, false);
    }
    visited.set(path, isUsed);
    return isUsed;
  };

  const countOthers = (): number => sources.journal.length + sources.crawlLog.length + sources.warc.length;
  for (const path of paths.map((path) => resolve(path))) {
    const [before, indexes, others] = [sources.journal.length, sources.cdx.length, countOthers()];
    if (!(await visit(path, true))) throw new SourceError(`${path} ${whyUnusable(path)}`);
    sources.namesIndex ||= sources.cdx.length > indexes && countOthers() === others;
    const launches = new Set(sources.journal.slice(before).map((file) => dirname(file)));
    if (launches.size > 1) {
      throw new SourceError(
        `${path} holds the logs of ${launches.size} launches. Name each launch of the crawl to finish: the last one, ` +
          'and all that it continues, as after a restart from a checkpoint. For the history alone, name the warcs folders.',
      );
    }
  }
  for (const files of [sources.journal, sources.crawlLog, sources.warc, sources.cdx]) files.sort(oldestFirst);
  // Their names start with the time at which they were done.
  sources.action.sort((a, b) => oldestFirst(basename(a), basename(b)));
  return sources;
}

/** What checkpoints have split off the log in the same launch. */
function earlierPartsOf(path: string): string[] {
  const [folder, { base }] = [dirname(path), splitLogName(path)];
  const files = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((file) => splitLogName(file).base === base);
  const launch = byLaunch(files.sort(oldestFirst)).find((parts) => parts.includes(path)) ?? [];
  return launch.slice(0, launch.indexOf(path));
}

function whyUnusable(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found === undefined) return 'does not exist.';
  if (found.isDirectory()) return 'holds no recovery log, crawl.log, WARC, CDX or CDXJ file.';
  if (!found.isFile()) return 'is not a regular file. Save its content in one.';
  return found.size === 0 ? 'is empty.' : 'is not a recovery log, crawl.log, WARC, CDX or CDXJ file.';
}
