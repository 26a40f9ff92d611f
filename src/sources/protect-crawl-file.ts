import { statSync } from 'node:fs';
import { SourceError } from './source-error.js';
import { headOf, sourceKindOf } from './source-kind.js';

const NAMES = { warc: 'a WARC file', crawlLog: 'a crawl log', journal: 'a recovery log' };

/** Throws if writing to `path` would destroy an archive or a log. It goes by content, so no link or spelling hides one. */
export async function protectCrawlFile(path: string): Promise<void> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const what = await descriptionOf(path);
  if (what) throw new SourceError(`${path} is ${what}, and is not overwritten. Name another file to write.`);
}

async function descriptionOf(path: string): Promise<string | undefined> {
  let isDamaged = false;
  if ((await headOf(path, () => (isDamaged = true))).startsWith('filedesc:')) return 'an ARC file';
  if (isDamaged && /\.w?arc\b/i.test(path)) return 'an archive';
  const kind = await sourceKindOf(path, true, () => {});
  return kind === 'warc' || kind === 'crawlLog' || kind === 'journal' ? NAMES[kind] : undefined;
}
