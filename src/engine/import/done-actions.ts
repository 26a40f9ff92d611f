import type { TextFile } from '../../sources/index.js';
import { UriError } from '../../uri/index.js';
import type { EarlierCrawl, Sighting } from './earlier-crawl.js';
import { splitJournalLine, uriOfLine, type JournalLine } from './journal-line.js';
import { openUriList, type UriListKind } from './uri-list.js';

type EachLine = (file: TextFile, take: (text: string) => void) => Promise<void>;

const URI_LIST = /(\.s)?\.(schedule|force|include|recover)(?:\.gz)?$/;

/** Comes before the logs, in which a scheduled URI looks like a seed. */
export async function denySeedsOf(path: string, crawl: EarlierCrawl, eachLine: EachLine): Promise<void> {
  const kind = URI_LIST.exec(path)?.[2];
  if (kind !== 'schedule' && kind !== 'force') return;
  await eachLine(openUriList(path, kind).file, (text) => {
    const line = splitJournalLine(text);
    const sighting = line && normalFormOf(line);
    if (sighting) crawl.denySeed(sighting.address);
  });
}

/** Comes after the logs, and acts on those URIs of a done list that a crash has kept out of them. */
export async function redoUriList(path: string, crawl: EarlierCrawl, eachLine: EachLine): Promise<void> {
  const [, inScope, kind] = URI_LIST.exec(path) ?? [];
  if (kind === undefined) return;
  const { file, passes } = openUriList(path, kind as UriListKind);
  for (const { tags, action } of passes) {
    await eachLine(file, (text) => {
      const line = splitJournalLine(text);
      if (line === undefined || !tags.test(line.tag)) return;
      // Parsing is the main cost, and most lines of a recovery log are known as they stand.
      const sighting = crawl.knows(line) ? line : normalFormOf(line);
      if (sighting) crawl.listed(sighting, { action, needsScope: inScope !== undefined });
    });
  }
}

/** As the logs have it. The crawl skipped unusable lines, so they are no damage. */
function normalFormOf(line: JournalLine): Sighting | undefined {
  try {
    const { uri, hopPath, via } = uriOfLine(line);
    return { address: uri.href, hopPath, via: via?.href ?? '' };
  } catch (error) {
    if (error instanceof UriError) return undefined;
    throw error;
  }
}
