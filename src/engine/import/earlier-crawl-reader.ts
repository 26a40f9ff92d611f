import { dirname } from 'node:path';
import { CrawlUri, type Disposition } from '../../crawl/index.js';
import { dispositionOf } from '../../frontier/index.js';
import { CandidatesProcessor } from '../../scope/index.js';
import { parseLogLine, readVisitMetadata, TextFile } from '../../sources/index.js';
import type { DiskStore } from '../../store/index.js';
import { Uri, UriError } from '../../uri/index.js';
import type { Job } from '../load-job.js';
import { EarlierCrawl } from './earlier-crawl.js';
import type { Sources } from './find-sources.js';
import type { ImportNotes } from './import-notes.js';
import { splitJournalLine } from './journal-line.js';
import { eachLine, eachRecord } from './read-sources.js';
import type { TakeoverPlan } from './takeover-plan.js';

const FINISHES: Record<string, Disposition | undefined> = { Fs: 'succeeded', Ff: 'failed', Fd: 'disregarded' };
const SEEDS_PER_BREATH = 2000;

/** Gathers an earlier crawl from its seed lists, then its logs, and last its WARCs if the logs lack links. */
export class EarlierCrawlReader {
  /** A recovery log ended early, so that the crawl may have gone further than it says. */
  isJournalTorn = false;
  readonly crawl: EarlierCrawl;
  readonly #followsErrors: boolean;
  /** Carries a status to `dispositionOf`. */
  readonly #probe = new CrawlUri(Uri.parse('dns:localhost'));

  constructor(
    private readonly job: Job,
    store: DiskStore,
    private readonly plan: TakeoverPlan,
    private readonly notes: ImportNotes,
  ) {
    const [candidates] = job.container.ofType(CandidatesProcessor);
    this.#followsErrors = candidates?.processErrorOutlinks.base ?? false;
    this.crawl = new EarlierCrawl(store, (uri) => candidates?.inheritsSeedStatus(uri) ?? false);
  }

  async read({ journal, crawlLog, action, warc }: Sources): Promise<void> {
    const seeds = this.job.controller.seeds.value;
    let count = 0;
    for (const seed of seeds.seedsOf(seeds.source)) {
      this.crawl.listSeed(seed);
      if (++count % SEEDS_PER_BREATH === 0) await this.crawl.breathe();
    }
    for (const path of action) await this.#readAction(path);

    // The two kinds of log need not lie side by side unless there are several launches.
    const folders = [...new Set(journal.map((path) => dirname(path)))];
    const launchOf = (path: string): number => Math.max(0, folders.indexOf(dirname(path)));
    for (let launch = 0; launch < Math.max(1, folders.length); launch++) {
      this.crawl.launch = launch;
      for (const path of journal.filter((path) => launchOf(path) === launch)) {
        const file = new TextFile(path, 'program');
        await this.#eachLine(file, (text) => this.#readJournalLine(text));
        this.isJournalTorn ||= file.isCutShort || (!file.isPacked && path.endsWith('.gz'));
      }
      for (const path of crawlLog.filter((path) => launchOf(path) === launch)) {
        await this.#eachLine(new TextFile(path, 'program'), (text) => this.#readLogLine(text));
      }
    }
    for (const path of warc.toReversed()) if (this.crawl.lacking > 0) await this.#readLinks(path);
  }

  #eachLine(file: TextFile, take: (text: string) => void): Promise<void> {
    return eachLine(file, this.notes, take, () => this.crawl.breathe().then(() => this.plan.breathe()));
  }

  async #readAction(path: string): Promise<void> {
    const file = new TextFile(path, 'person');
    if (/\.(schedule|force)(\.gz)?$/.test(path)) {
      await this.#eachLine(file, (text) => this.crawl.denySeed(splitJournalLine(text)?.address ?? ''));
    } else if (/\.seeds(\.gz)?$/.test(path)) {
      await this.#eachLine(file, (text) => {
        this.plan.add('seedLines', text);
        const line = { lines: () => [text], describe: () => path };
        for (const seed of this.job.controller.seeds.value.seedsOf(line)) this.crawl.listSeed(seed);
      });
    }
  }

  #readJournalLine(text: string): void {
    const line = splitJournalLine(text);
    if (line === undefined || line.tag === 'Fe' || line.tag === 'Fr') return;
    const disposition = FINISHES[line.tag];
    if (disposition) this.crawl.journalled(line, disposition);
    else if (line.tag === 'F+') this.crawl.added(line);
    else if (line.tag === 'Fi') this.crawl.included(line);
    else throw new UriError('the line does not start with a tag of the recovery log, such as "F+ "');
  }

  #readLogLine(text: string): void {
    const entry = parseLogLine(text);
    if (entry === undefined) throw new UriError('the line is not in the form of crawl.log');
    const { url: address, hopPath, via, sourceTag } = entry;
    const status = (this.#probe.status = entry.status);
    this.crawl.logged(
      { address, hopPath, via },
      {
        // Status 0 is a URI that was still queued at the end.
        disposition: status === 0 ? undefined : dispositionOf(this.#probe, 0),
        mayHaveLinks: status >= 200 && (status < 400 || this.#followsErrors),
        sourceTag: sourceTag || undefined,
      },
    );
  }

  async #readLinks(path: string): Promise<void> {
    await eachRecord(path, this.notes, async (record) => {
      const address = record.header('WARC-Target-URI') ?? '';
      if (record.header('WARC-Type') !== 'metadata' || !this.crawl.get(address)?.lacksLinks) return;
      const links = (await readVisitMetadata(record))?.outlinks;
      if (links === undefined) return;
      this.crawl.keepLinks(address, links);
      await this.crawl.breathe();
    });
  }
}
