import { CrawlUri, Hop, Status, type Disposition } from '../../crawl/index.js';
import { IS_SITEMAP } from '../../extract/index.js';
import { dispositionOf } from '../../frontier/index.js';
import { CandidatesProcessor } from '../../scope/index.js';
import { parseLogLine, readVisitMetadata, splitLogName, TextFile } from '../../sources/index.js';
import type { DiskStore } from '../../store/index.js';
import { Uri, UriError } from '../../uri/index.js';
import type { Job } from '../load-job.js';
import { denySeedsOf, redoUriList } from './done-actions.js';
import { EarlierCrawl, type Sighting } from './earlier-crawl.js';
import type { Sources } from './find-sources.js';
import type { ImportNotes } from './import-notes.js';
import { splitJournalLine } from './journal-line.js';
import type { LaunchLogs } from './launch-logs.js';
import { eachLine, eachRecord } from './read-sources.js';
import type { TakeoverPlan } from './takeover-plan.js';

const FINISHES: Record<string, Disposition | undefined> = { Fs: 'succeeded', Ff: 'failed', Fd: 'disregarded' };
const SEEDS_PER_BREATH = 2000;
/** Heritrix stops by interrupting its threads, which its database reports under a name of its own. */
const INTERRUPTION = /(?:^|,)err=[\w.]*Interrupt/;
/** A line for the record that describes a page's videos. Nothing was fetched. */
const VIDEO_RECORD = 'youtube-dl:';

/** Gathers an earlier crawl from its seed lists, then its logs, and last its WARCs if the logs lack links. */
export class EarlierCrawlReader {
  /** A recovery log ended early, so that the crawl may have gone further than it says. */
  isJournalTorn = false;
  readonly crawl: EarlierCrawl;
  #hasJudgedStart = false;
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

  async read(launches: LaunchLogs[], { action, warc }: Sources): Promise<void> {
    const seeds = this.job.controller.seeds.value;
    let count = 0;
    for (const seed of seeds.seedsOf(seeds.source)) {
      this.crawl.listSeed(seed);
      if (++count % SEEDS_PER_BREATH === 0) await this.crawl.breathe();
    }
    const eachLine = this.#eachLine.bind(this);
    for (const path of action) {
      if (/\.seeds(\.gz)?$/.test(path)) await this.#readSeeds(path);
      else await denySeedsOf(path, this.crawl, eachLine);
    }

    for (const [number, { journal, crawlLog }] of launches.entries()) {
      this.crawl.launch = number;
      for (const path of journal) {
        const file = new TextFile(path, 'program');
        await eachLine(file, (text) => this.#readJournalLine(text));
        this.isJournalTorn ||= file.isCutShort || (!file.isPacked && splitLogName(path).base.endsWith('.gz'));
      }
      for (const path of crawlLog) await eachLine(new TextFile(path, 'program'), (text) => this.#readLogLine(text));
    }
    // A URI that a whole recovery log lacks was turned down.
    if (this.isJournalTorn || launches.some(({ journal }) => journal.length === 0))
      for (const path of action) await redoUriList(path, this.crawl, eachLine);
    for (const path of warc.toReversed()) if (this.crawl.lacking > 0) await this.#readLinks(path);
  }

  #eachLine(file: TextFile, take: (text: string) => void): Promise<void> {
    return eachLine(file, this.notes, take, () => this.crawl.breathe().then(() => this.plan.breathe()));
  }

  #readSeeds(path: string): Promise<void> {
    return this.#eachLine(new TextFile(path, 'person'), (text) => {
      this.plan.add('seedLines', text);
      const line = { lines: () => [text], describe: () => path };
      for (const seed of this.job.controller.seeds.value.seedsOf(line)) this.crawl.listSeed(seed);
    });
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
    const { url: address, hopPath, via, sourceTag, annotations } = entry;
    if (address.startsWith(VIDEO_RECORD)) return;
    if (!this.#hasJudgedStart) this.#judgeStart({ address, hopPath, via });
    const status = (this.#probe.status = entry.status);
    this.crawl.logged(
      { address, hopPath, via },
      {
        // Status 0 is a URI that was still queued at the end.
        disposition: status === 0 ? undefined : dispositionOf(this.#probe, 0),
        mayHaveLinks: status >= 200 && (status < 400 || this.#followsErrors),
        isCutOff:
          status === Status.ThreadKilled || (status === Status.RuntimeException && INTERRUPTION.test(annotations)),
        isSitemap: annotations.split(',').includes(IS_SITEMAP),
        sourceTag: sourceTag || undefined,
      },
    );
  }

  /** A prerequisite is logged ahead of the URI that needs it, and says nothing of how that was queued. */
  #judgeStart(first: Sighting): void {
    if (first.hopPath.endsWith(Hop.Prerequisite)) return;
    this.#hasJudgedStart = true;
    const isExplained = first.hopPath === '' || this.crawl.knows(first) || this.crawl.get(first.via)?.logged;
    if (!isExplained) this.crawl.strayStart = first.address;
  }

  async #readLinks(path: string): Promise<void> {
    await eachRecord(path, this.notes, async (record) => {
      const address = record.header('WARC-Target-URI') ?? '';
      if (record.header('WARC-Type') !== 'metadata' || !this.crawl.mayLackLinks(address)) return;
      const visit = await readVisitMetadata(record);
      if (visit === undefined) return;
      this.crawl.keepLinks({ address, hopPath: visit.hopPath, via: visit.via }, visit.outlinks);
      await this.crawl.breathe();
    });
  }
}
