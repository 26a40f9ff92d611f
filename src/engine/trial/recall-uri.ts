import type { CrawlUri } from '../../crawl/index.js';
import { IS_SITEMAP } from '../../extract/index.js';
import { logEntries, type CrawlFiles, type LogEntry } from '../../sources/index.js';
import type { Job } from '../load-job.js';

/** Gives a URI what it would bring along in a crawl: its source tag, and the mark of a sitemap. */
export async function recallUri(job: Job, uri: CrawlUri, files: CrawlFiles | undefined): Promise<void> {
  const own = await firstEntryOf(files, uri.uri.href);
  const page = uri.via && (await firstEntryOf(files, uri.via.href));
  const sourceTag = page?.sourceTag || tagOfSeed(job, uri) || own?.sourceTag;
  if (sourceTag) uri.sourceTag = sourceTag;
  if (own?.annotations.split(',').includes(IS_SITEMAP) || uri.via?.decodedPath === '/robots.txt')
    uri.visit.annotate(IS_SITEMAP);
}

export async function firstEntryOf(files: CrawlFiles | undefined, url: string): Promise<LogEntry | undefined> {
  const mayMatter = (line: string): boolean => line.includes(` ${url} `);
  for await (const entries of logEntries(files?.crawlLog ?? [], () => {}, mayMatter)) {
    const found = entries.find((entry) => entry.url === url);
    if (found) return found;
  }
  return undefined;
}

function tagOfSeed({ controller }: Job, { uri, via = uri }: CrawlUri): string | undefined {
  const seeds = controller.seeds.value;
  // All seeds have a tag, or none has.
  for (const { uri: seed, sourceTag } of seeds.seedsOf(seeds.source))
    if (sourceTag === undefined || seed.equals(via)) return sourceTag;
  return undefined;
}
