import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { oldestFirst, SourceError, sourceKindOf, type SourceKind } from '../../sources/index.js';
import type { ImportNotes } from './import-notes.js';

export type Sources = Record<SourceKind, string[]>;

/** Sorts files, and the files in folders, by what they hold. Each list is in the order in which it was written. */
export async function findSources(paths: string[], notes: ImportNotes): Promise<Sources> {
  const sources: Sources = { journal: [], crawlLog: [], action: [], warc: [], cdx: [] };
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
    }
    visited.set(path, isUsed);
    return isUsed;
  };

  for (const path of paths.map((path) => resolve(path))) {
    const before = sources.journal.length;
    if (!(await visit(path, true))) throw new SourceError(`${path} ${whyUnusable(path)}`);
    const launches = new Set(sources.journal.slice(before).map((file) => dirname(file)));
    if (launches.size > 1) {
      throw new SourceError(
        `${path} holds the logs of ${launches.size} launches. Name the launch to finish, or its warcs folder for the history alone.`,
      );
    }
  }
  for (const files of Object.values(sources)) files.sort(oldestFirst);
  return sources;
}

function whyUnusable(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found === undefined) return 'does not exist.';
  if (found.isDirectory()) return 'holds no recovery log, crawl.log, WARC, CDX or CDXJ file.';
  if (!found.isFile()) return 'is not a regular file. Save its content in one.';
  return found.size === 0 ? 'is empty.' : 'is not a recovery log, crawl.log, WARC, CDX or CDXJ file.';
}
