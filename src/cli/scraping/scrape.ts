import { existsSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodingOf } from '../../crawl/index.js';
import {
  holdsPage,
  MAX_REDIRECTS,
  redirectOf,
  type Reply,
  resultPaths,
  resultXml,
  ScrapeRun,
  type Result,
  type ScrapeHost,
} from '../../datascraper/index.js';
import { ArchiveIndex, findCrawlFiles, sourceKindOf, withScratchFolder } from '../../sources/index.js';
import { DiskStore, exists, MemoryStore, State } from '../../store/index.js';
import type { Uri } from '../../uri/index.js';
import { ExitCode, UsageError } from '../exit-code.js';
import { exitOnSignal } from '../exit-on-signal.js';
import { jobOptionsOf, type JobFlags } from '../job-options.js';
import { print } from '../print.js';
import { printable, warn } from '../printable.js';
import { archivedPages, singlePage, webPages, type Fetch } from './page-sources.js';
import { themeNamed, withThemes, type ThemeSet } from './theme-set.js';

export interface ScrapeFlags extends JobFlags {
  theme: string;
  name?: string;
  url?: Uri;
  encoding?: string;
  out?: string;
}

const PAGES_PER_WRITE = 1000;

export async function scrape(sources: string[], flags: ScrapeFlags): Promise<void> {
  if (flags.encoding !== undefined && encodingOf(flags.encoding) === undefined)
    throw new UsageError(`"${flags.encoding}" is not an encoding that browsers know.`);
  await withThemes(flags.theme, flags, async (set) => {
    if (sources.length === 1 && !(await isArchive(sources[0]!))) {
      const fromWeb = webPages(set.userAgent, jobOptionsOf(flags).systemProperties?.['dns.server']);
      const { url, fetch } = singlePage(sources[0]!, flags.url, fromWeb);
      return scrapeOne(url, fetch, set, flags);
    }
    const { warc } = await findCrawlFiles(sources, warn);
    if (warc.length === 0) throw new UsageError(`There is no WARC file in ${sources.join(', ')}.`);
    // The job's own folder holds the crawl's results, which would stand there twice.
    if (set.chosenFor && !flags.url && flags.out === undefined)
      throw new UsageError('Name the folder for the result files with --out.');
    exitOnSignal();
    await withScratchFolder(async (scratch) => {
      const index = await ArchiveIndex.build(warc, join(scratch, 'index'), warn);
      const work = flags.url
        ? scrapeOne(flags.url.href, archivedPages(index), set, flags)
        : scrapeAll(index, scratch, set, flags);
      await work.finally(() => index.close());
    });
  });
}

async function isArchive(source: string): Promise<boolean> {
  if (!existsSync(source)) return false;
  const found = statSync(source);
  return found.isDirectory() || (found.isFile() && (await sourceKindOf(source, true, () => {})) === 'warc');
}

function hostFor({ themes, settings }: ThemeSet, fetch: Fetch, flags: ScrapeFlags): Omit<ScrapeHost, 'write'> {
  return {
    themes,
    fetch,
    defaultEncoding: encodingOf(flags.encoding) ?? settings.defaultEncoding.value,
    firstClueId: settings.firstClueId.value,
    maxThreadPages: settings.maxThreadPages.value,
    warn: (theme, url, message) => warn(`${theme} ${url} ${message}`),
  };
}

async function scrapeOne(url: string, fetch: Fetch, set: ThemeSet, flags: ScrapeFlags): Promise<void> {
  const reply = await fetch(url).catch((error: Error) =>
    Promise.reject(new UsageError(`${url} cannot be read: ${error.message}`)),
  );
  const chosen = flags.name === undefined ? set.chosenFor?.(reply) : undefined;
  const theme = chosen?.length === 1 ? chosen[0]! : themeNamed(set, flags.name);
  if (chosen?.length === 0 && !url.startsWith('file:')) warn(`In a crawl, no theme's rule would accept ${url}`);
  let hasResult = false;
  const run = new ScrapeRun(new State(new MemoryStore()), {
    ...hostFor(set, fetch, flags),
    noteClue: (target, link) => console.error(printable(`clue: ${link} with the theme ${target}`)),
    write(result, serial) {
      hasResult = true;
      if (flags.out !== undefined) console.log(printable(save(flags.out, result, serial)));
      else print(process.stdout.isTTY ? printable(resultXml(result)) : resultXml(result));
    },
  });
  await run.scrape(theme, url, reply);
  if (!hasResult) process.exitCode = ExitCode.Failed;
}

async function scrapeAll(index: ArchiveIndex, scratch: string, set: ThemeSet, flags: ScrapeFlags): Promise<void> {
  const fixed = flags.name === undefined && set.chosenFor ? undefined : [themeNamed(set, flags.name)];
  const folder = flags.out ?? set.settings.folder;
  const fetch = archivedPages(index);
  const host = hostFor(set, fetch, flags);
  let [pages, results, misfits] = [0, 0, 0];
  const store = await DiskStore.open(join(scratch, 'ledger'));
  const state = new State(store);
  const run = new ScrapeRun(state, {
    ...host,
    write: (result, serial) => void (save(folder, result, serial), results++),
    // Without a rule every page is tried, and that most do not fit is no news.
    warn: (theme, url, message) =>
      fixed && message.includes('does not fit') ? void misfits++ : host.warn(theme, url, message),
  });
  try {
    for await (const url of index.urls()) {
      const reply = await fetch(url).catch((error: Error) => warn(`${url} is left out: ${error.message}`));
      const page = reply && (await pageBehind(reply, fetch));
      if (!page || reply.uri.decodedPath === '/robots.txt') continue;
      for (const theme of fixed ?? new Set([reply, page].flatMap(set.chosenFor!))) await run.scrape(theme, url, reply);
      if (page !== reply) continue;
      if (++pages % PAGES_PER_WRITE > 0) continue;
      state.stage();
      store.seal();
      await store.flush();
    }
  } finally {
    await store.close();
  }
  console.log(
    printable(
      `Pages: ${pages}${misfits > 0 ? `, of which ${misfits} do not fit` : ''}. Result files: ${results}, in ${folder}`,
    ),
  );
  if (results === 0) process.exitCode = ExitCode.Failed;
}

/** The reply itself if it is a page, or the one that its redirects end at. */
async function pageBehind(reply: Reply | undefined, fetch: Fetch): Promise<Reply | undefined> {
  for (let hops = 0, target; reply && hops < MAX_REDIRECTS && (target = redirectOf(reply)); hops++) {
    reply = await fetch(target.href).catch(() => undefined);
  }
  return reply && holdsPage(reply) ? reply : undefined;
}

function save(folder: string, result: Result, serial: number): string {
  const { path, draft } = resultPaths(exists, folder, result, serial);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, resultXml(result));
  renameSync(draft, path);
  return path;
}
