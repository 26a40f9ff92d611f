import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { settingsOf, Setting, type Problem } from '../container/index.js';
import { StateModule } from '../crawl/index.js';
import type { Crawl } from './build-crawl.js';

const USUAL_NAMES = ['uri_history', 'contentDigestHistory'];
const FILE_BYTES = 10 << 20;
const SEARCHED_FILES = 8;

/** A warning for each state folder in which Java Heritrix has left recrawl history. Its files are only read. */
export function javaHistoryNotes({ container, beans }: Crawl): Problem[] {
  const configured = beans
    .map((bean) => settingsOf(bean).get('historyDbName'))
    .flatMap((name) => (name instanceof Setting ? [String(name.value)] : []));
  return container.ofType(StateModule).flatMap((module): Problem[] => {
    // A folder that is named after the launch is new.
    const folder = module.dir.value.configured.includes('${launchId}') ? undefined : module.dir.value.resolve();
    if (folder === undefined || !holdsHistory(folder, configured)) return [];
    return [
      {
        ...container.originOf(module),
        kind: 'warning',
        bean: container.labelOf(module),
        message: `${folder} holds recrawl history of Java Heritrix (*.jdb), which is not read and stays as it is`,
        remedy: `Load the history from that crawl's WARC or CDX files: inheritrix import ${container.jobDir} FILE...`,
      },
    ];
  });
}

/** Berkeley DB stores the name of each database as plain text, usually in its first file. */
function holdsHistory(folder: string, configured: string[]): boolean {
  try {
    const files = readdirSync(folder)
      .filter((name) => name.endsWith('.jdb'))
      .sort();
    if (files.length > SEARCHED_FILES && configured.length > 0) return true;
    return files.slice(0, SEARCHED_FILES).some((file) => {
      const bytes = startOf(join(folder, file));
      // Java's files may belong to another user. A job that uses history has probably left some in them.
      if (bytes === undefined) return configured.length > 0;
      return [...configured, ...USUAL_NAMES].some((name) => bytes.includes(name));
    });
  } catch {
    // The folder may not exist yet.
    return false;
  }
}

function startOf(path: string): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(FILE_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    return bytes.subarray(0, readSync(descriptor, bytes));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
