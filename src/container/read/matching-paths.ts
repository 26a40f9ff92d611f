import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { LEADS_NOWHERE } from '../../store/index.js';
import { describeFileError } from '../paths/read-lines.js';
import { ValueError } from '../problem.js';

const ANY_FOLDERS = '**';

interface Folder {
  path: string;
  realPath: string;
  names: string[];
}

export const hasWildcard = (name: string): boolean => /[*?]/.test(name);

/**
 * What matches the steps of a path below a folder, in Spring's order. In a step, `*` and `?` stand for any characters and
 * for one, and `**` alone for any number of folders. Links are followed.
 */
export function matchingPaths(root: string, steps: readonly string[]): string[] {
  const found = new Set<string>();
  const walk = (folder: Folder | undefined, [step, ...rest]: readonly string[], above: readonly string[]): void => {
    if (step === undefined || folder === undefined) return;
    const isAny = step === ANY_FOLDERS;
    if (isAny && above.includes(folder.realPath)) return;
    if (isAny) walk(folder, rest, above);
    const pattern = patternOf(step);
    for (const path of folder.names.filter((name) => pattern.test(name)).map((name) => join(folder.path, name))) {
      if (rest.length === 0) found.add(path);
      if (isAny) walk(list(path), [step, ...rest], [...above, folder.realPath]);
      else if (rest.length > 0) walk(list(path), rest, above);
    }
  };
  walk(list(root), steps, []);
  return [...found].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

function patternOf(step: string): RegExp {
  const source = step
    .replace(/[\\^$.+()[\]{}|]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  return new RegExp(`^${source}$`, 'su');
}

/** A folder that cannot be read may hold a match, so it must not pass for an empty one. */
function list(folder: string): Folder | undefined {
  try {
    return { path: folder, names: readdirSync(folder), realPath: realpathSync(folder) };
  } catch (error) {
    if (LEADS_NOWHERE.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw new ValueError(`cannot search ${folder}: ${describeFileError(error)}`);
  }
}
