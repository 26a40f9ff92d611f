import { TextFile } from '../../sources/index.js';
import { UriError } from '../../uri/index.js';
import type { EarlierCrawl, Sighting } from './earlier-crawl.js';
import { splitJournalLine, uriOfLine } from './journal-line.js';

type EachLine = (file: TextFile, take: (text: string) => void) => Promise<void>;

const URI_LIST = /(\.s)?\.(schedule|force|include|recover)(?:\.gz)?$/;

/** Comes before the logs, in which a scheduled URI looks like a seed. */
export async function denySeedsOf(path: string, crawl: EarlierCrawl, eachLine: EachLine): Promise<void> {
  const kind = URI_LIST.exec(path)?.[2];
  if (kind === 'schedule' || kind === 'force') await eachUri(path, eachLine, ({ address }) => crawl.denySeed(address));
}

/** Comes after the logs, and acts on those URIs of a done list that a crash has kept out of them. */
export async function redoUriList(path: string, crawl: EarlierCrawl, eachLine: EachLine): Promise<void> {
  const [, inScope, kind] = URI_LIST.exec(path) ?? [];
  if (kind === undefined) return;
  const eachUnknown = (tags: RegExp, take: (sighting: Sighting) => void): Promise<void> =>
    eachUri(path, eachLine, (sighting, tag) => {
      if ((kind !== 'recover' || tags.test(tag)) && !crawl.knows(sighting)) take(sighting);
    });
  if (kind === 'include' || kind === 'recover') await eachUnknown(/^F[si]$/, (sighting) => crawl.included(sighting));
  if (kind === 'include') return;
  const terms = { isForced: kind === 'force', needsScope: inScope !== undefined };
  await eachUnknown(/^F\+$/, (sighting) => crawl.scheduled(sighting, terms));
}

/** In normal form, as the logs have them. The crawl skipped unusable lines, so they are no damage. */
function eachUri(path: string, eachLine: EachLine, take: (sighting: Sighting, tag: string) => void): Promise<void> {
  return eachLine(new TextFile(path, /\.recover(\.gz)?$/.test(path) ? 'program' : 'person'), (text) => {
    const line = splitJournalLine(text);
    if (line === undefined) return;
    try {
      const { uri, hopPath, via } = uriOfLine(line);
      take({ address: uri.href, hopPath, via: via?.href ?? '' }, line.tag);
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
    }
  });
}
