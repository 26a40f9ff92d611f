import { basename, dirname } from 'node:path';
import { isCdxLine } from '../recrawl/index.js';
import { SourceError } from './source-error.js';
import { encodingOf, TextFile } from './text-file.js';

export type SourceKind = 'journal' | 'crawlLog' | 'action' | 'warc' | 'cdx';

const HEAD_BYTES = 64 * 1024;
const LINES_TRIED = 5;

/** Goes by what the file holds. `damaged` hears of one that cannot be read. */
export async function sourceKindOf(
  path: string,
  isNamed: boolean,
  damaged: (message: string) => void,
): Promise<SourceKind | undefined> {
  const name = basename(path);
  if (!isNamed && basename(dirname(path)) === 'actions-done') return 'action';
  // The error logs start each entry with a line in the form of crawl.log.
  if (/-errors\.log/.test(name)) return undefined;
  const head = await headOf(path, damaged);
  const kind = kindOfHead(head);
  if (kind) return kind;
  // After a crash these may hold nothing yet.
  if (head.length > 100) return undefined;
  if (name.startsWith('frontier.recover.gz')) return 'journal';
  if (/^crawl\.log(?!.*\.lck$)/.test(name)) return 'crawlLog';
  return name.endsWith('.open') ? 'warc' : undefined;
}

export function kindOfHead(head: string): SourceKind | undefined {
  if (/^WARC\/\d/.test(head)) return 'warc';
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  const entries = lines.filter((line) => line !== '' && line[0] !== '#').slice(0, LINES_TRIED);
  if (entries.some((line) => /^F[+eidrsf]\s+\S+:/.test(line))) return 'journal';
  if (entries.some((line) => /^\d{4}-\d\d-\d\dT\S+\s+-?\d+\s+(\d+|-)\s+\S+:/.test(line))) return 'crawlLog';
  return entries.some(isCdxLine) ? 'cdx' : undefined;
}

/** The start of the content, unpacked. */
export async function headOf(path: string, damaged: (message: string) => void): Promise<string> {
  try {
    for await (const bytes of new TextFile(path, 'person').bytes()) {
      return new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, HEAD_BYTES));
    }
  } catch (error) {
    damaged(error instanceof SourceError ? error.message : `${path} cannot be read: ${(error as Error).message}`);
  }
  return '';
}
