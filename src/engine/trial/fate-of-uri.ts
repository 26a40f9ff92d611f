import { CrawlUri } from '../../crawl/index.js';
import type { DiskFrontier } from '../../frontier/index.js';
import {
  eachWholeRecord,
  logEntries,
  readVisitMetadata,
  TextFile,
  type CrawlFiles,
  type LogEntry,
} from '../../sources/index.js';
import { Uri, UriError } from '../../uri/index.js';
import { splitJournalLine } from '../import/journal-line.js';
import type { Job } from '../load-job.js';
import { firstEntryOf } from './recall-uri.js';

const LONGEST_TRAIL = 100;
const LINKS_KEPT = 5;

/** How a launch came to a URI. */
export interface Way {
  via: string;
  hopPath: string;
}

/** What became of a URI in a launch. */
export interface Fate {
  /** `variant`: another URI with the same canonical form was taken for it. `linked`: it was found, but never queued. */
  kind: 'logged' | 'variant' | 'queued' | 'linked' | 'unseen';
  /** Its own lines of crawl.log, or those of the variant. */
  entries: LogEntry[];
  ways: Way[];
  /** The pages of its first way, from the seed on. */
  trail: LogEntry[];
  /** Whether there were WARCs, without which a link that was not queued leaves no trace. */
  knowsLinks: boolean;
}

type Warn = (message: string) => void;

export async function fateOf(job: Job, files: CrawlFiles, uri: Uri, warn: Warn): Promise<Fate> {
  const { own, variants } = await findLogged(job, files, uri, warn);
  const entries = own.length > 0 ? own : variants;
  let kind: Fate['kind'] = own.length > 0 ? 'logged' : 'variant';
  let ways: Way[] = entries.slice(0, 1).map(({ via, hopPath }) => ({ via, hopPath }));
  if (ways.length === 0) [kind, ways] = ['queued', await findQueued(files, uri.href)];
  if (ways.length === 0) [kind, ways] = ['linked', await findLinks(files, uri.href, warn)];
  if (ways.length === 0) kind = 'unseen';
  return { kind, entries, ways, trail: await trailTo(files, ways[0]?.via ?? ''), knowsLinks: files.warc.length > 0 };
}

async function findLogged(job: Job, { crawlLog }: CrawlFiles, uri: Uri, warn: Warn) {
  const canonicalOf = (url: string): string | undefined => {
    try {
      const candidate = new CrawlUri(Uri.parse(url));
      job.sheets.applyTo(candidate);
      (job.frontier as DiskFrontier).frontierPreparer.value.prepare(candidate);
      return candidate.canonical;
    } catch (error) {
      if (error instanceof UriError) return undefined;
      throw error;
    }
  };
  const [canonical, host] = [canonicalOf(uri.href), uri.hostBasename ?? uri.href];
  const [own, variants]: [LogEntry[], LogEntry[]] = [[], []];
  for await (const entries of logEntries(crawlLog, warn, (line) => line.includes(host))) {
    for (const entry of entries) {
      if (entry.url === uri.href) own.push(entry);
      else if (own.length + variants.length === 0 && canonicalOf(entry.url) === canonical) variants.push(entry);
    }
  }
  return { own, variants };
}

async function findQueued({ journal }: CrawlFiles, url: string): Promise<Way[]> {
  for (const path of journal) {
    for await (const lines of new TextFile(path, 'program').batches()) {
      const line = lines.find(({ text }) => `${text} `.startsWith(`F+ ${url} `));
      const { via, hopPath } = (line && splitJournalLine(line.text)) ?? {};
      if (via !== undefined) return [{ via, hopPath: hopPath! }];
    }
  }
  return [];
}

async function findLinks({ warc }: CrawlFiles, url: string, warn: Warn): Promise<Way[]> {
  const ways: Way[] = [];
  for (const path of warc) {
    await eachWholeRecord(path, warn, async (record) => {
      const visit = record.header('WARC-Type') === 'metadata' ? await readVisitMetadata(record) : undefined;
      const hop = visit?.outlinks.find((link) => link.startsWith(`${url} `))?.split(' ')[1];
      if (hop !== undefined) ways.push({ via: record.header('WARC-Target-URI')!, hopPath: visit!.hopPath + hop });
    });
    if (ways.length >= LINKS_KEPT) break;
  }
  return ways.slice(0, LINKS_KEPT);
}

/** One pass over the log for each hop, which needs no memory. */
async function trailTo(files: CrawlFiles, page: string): Promise<LogEntry[]> {
  const trail: LogEntry[] = [];
  for (let url = page; url !== '' && trail.length < LONGEST_TRAIL && !trail.some((step) => step.url === url);) {
    const found = await firstEntryOf(files, url);
    if (found === undefined) break;
    trail.unshift(found);
    url = found.via;
  }
  return trail;
}
