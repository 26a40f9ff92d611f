import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isCdxLine } from '../../recrawl/index.js';
import { ImportError } from './import-error.js';
import type { ImportNotes } from './import-notes.js';
import { encodingOf, TextFile } from './text-file.js';

export type SourceKind = 'journal' | 'crawlLog' | 'action' | 'warc' | 'cdx';
export type Sources = Record<SourceKind, string[]>;

const HEAD_BYTES = 64 * 1024;
const LINES_TRIED = 5;
const PART = /\.cp\d{5}-\d{14}$/;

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
      const kind = found.isFile() ? await kindOf(path, isNamed, notes) : undefined;
      if (kind) sources[kind].push(path);
      else notes.skip('files of another kind');
      isUsed = kind !== undefined;
    }
    visited.set(path, isUsed);
    return isUsed;
  };

  for (const path of paths.map((path) => resolve(path))) {
    const before = sources.journal.length;
    if (!(await visit(path, true))) throw new ImportError(`${path} ${whyUnusable(path)}`);
    const launches = new Set(sources.journal.slice(before).map((file) => dirname(file)));
    if (launches.size > 1) {
      throw new ImportError(
        `${path} holds the logs of ${launches.size} launches. Name the launch to finish, or its warcs folder for the history alone.`,
      );
    }
  }
  // The part that a checkpoint set aside is older than the file without a suffix.
  const ageKey = (path: string): string => (PART.test(path) ? path : `${path}.~`);
  for (const files of Object.values(sources)) files.sort((a, b) => (ageKey(a) < ageKey(b) ? -1 : 1));
  return sources;
}

function whyUnusable(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found === undefined) return 'does not exist.';
  if (found.isDirectory()) return 'holds no recovery log, crawl.log, WARC, CDX or CDXJ file.';
  if (!found.isFile()) return 'is not a regular file. Save its content in one.';
  return found.size === 0 ? 'is empty.' : 'is not a recovery log, crawl.log, WARC, CDX or CDXJ file.';
}

async function kindOf(path: string, isNamed: boolean, notes: ImportNotes): Promise<SourceKind | undefined> {
  const name = basename(path);
  if (!isNamed && basename(dirname(path)) === 'actions-done') return 'action';
  // The error logs start each entry with a line in the form of crawl.log.
  if (/-errors\.log/.test(name)) return undefined;
  const head = await headOf(path, notes);
  if (/^WARC\/\d/.test(head)) return 'warc';
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  const entries = lines.filter((line) => line !== '' && line[0] !== '#').slice(0, LINES_TRIED);
  if (entries.some((line) => /^F[+eidrsf]\s+\S+:/.test(line))) return 'journal';
  if (entries.some((line) => /^\d{4}-\d\d-\d\dT\S+\s+-?\d+\s+(\d+|-)\s+\S+:/.test(line))) return 'crawlLog';
  if (entries.some(isCdxLine)) return 'cdx';
  // After a crash these may hold nothing yet.
  if (head.length > 100) return undefined;
  if (name.startsWith('frontier.recover.gz')) return 'journal';
  if (/^crawl\.log(?!.*\.lck$)/.test(name)) return 'crawlLog';
  return name.endsWith('.open') ? 'warc' : undefined;
}

async function headOf(path: string, notes: ImportNotes): Promise<string> {
  try {
    for await (const bytes of new TextFile(path, 'person').bytes()) {
      return new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, HEAD_BYTES));
    }
  } catch (error) {
    notes.damage(error instanceof ImportError ? error.message : `${path} cannot be read: ${(error as Error).message}`);
  }
  return '';
}
