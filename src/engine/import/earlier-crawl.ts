import { Hop, type CrawlUri, type Disposition } from '../../crawl/index.js';
import { State, type DiskStore, type Table } from '../../store/index.js';
import { uriOfLine, type JournalLine } from './journal-line.js';
import { spill, writeAll } from './spill.js';

export type Sighting = Omit<JournalLine, 'tag' | 'context'>;

/** What the logs say of one URI. The counts are those of the last launch that mentions it. */
export interface KnownUri {
  href: string;
  hopPath: string;
  via: string;
  /** A listed seed is one that the scope learns of from a seed list. */
  seed?: 'listed' | 'unlisted';
  sourceTag?: string;
  launch: number;
  added: number;
  /** Finished visits in the recovery log, which names a page's links before it names the page as finished. */
  journalled: number;
  /** Finished visits in crawl.log, which after a crash is further on. */
  logged: number;
  disposition?: Disposition;
  /** Its last visit may have queued links that the recovery log lacks. */
  lacksLinks?: boolean;
  /** Its last visit failed only because the crawler was stopped. */
  isCutOff?: boolean;
  /** `lacking` if it was finished, yet no recovery log of any launch has queued it. */
  queuing?: 'seen' | 'lacking';
  /** Whether its manifest links are sitemaps. Known once one of them is in crawl.log. */
  isIndex?: boolean;
  /** Only an action file names it. */
  terms?: ScheduleTerms;
}

interface ScheduleTerms {
  isForced: boolean;
  needsScope: boolean;
}

interface LoggedVisit {
  disposition?: Disposition;
  mayHaveLinks: boolean;
  isCutOff: boolean;
  isSitemap: boolean;
  sourceTag?: string;
}

export const NO_LAUNCH = -1;
const SEED_REDIRECTS = /^R{1,4}$/;

/** Whether it has yet to be fetched, or to be fetched again. */
export const isLeft = ({ lacksLinks, isCutOff, added, journalled, logged }: KnownUri): boolean =>
  lacksLinks === true || isCutOff === true || added > Math.max(journalled, logged);

/** A form is often sent to the address of a page, and is another thing than that page. */
const keyOf = ({ address, hopPath }: Sighting): string => (hopPath.endsWith(Hop.Submit) ? formKey(address) : address);
const formKey = (address: string): string => `form ${address}`;

/** The URIs of an earlier crawl, gathered on disk from its logs. */
export class EarlierCrawl {
  launch = NO_LAUNCH;
  /** How many URIs lack their links. */
  lacking = 0;
  /** The pages whose forms were sent, or queued to be. */
  readonly formPages = new Set<string>();
  #count = 0;
  readonly #state: State;
  readonly #uris: Table<KnownUri>;

  constructor(
    private readonly store: DiskStore,
    private readonly redirectMakesSeed: (uri: CrawlUri) => boolean,
  ) {
    this.#state = new State(store);
    this.#uris = this.#state.table('uri');
  }

  get(address: string): KnownUri | undefined {
    return this.#uris.get(address);
  }

  knows(sighting: Sighting): boolean {
    return this.get(keyOf(sighting)) !== undefined;
  }

  /** It counts as queued until a log says otherwise. */
  listSeed({ uri, sourceTag }: CrawlUri): void {
    if (this.get(uri.href)) return;
    Object.assign(this.#create(uri.href, uri.href), { seed: 'listed', sourceTag, added: 1 });
  }

  /** Without this, a URI that has no hop path is taken for a seed. */
  denySeed(href: string): void {
    this.store.put(`plain\t${href}`, '');
  }

  added(sighting: Sighting): void {
    const known = this.#touch(sighting);
    known.added++;
    known.queuing = 'seen';
    this.#setOrigin(known, sighting);
  }

  scheduled(sighting: Sighting, terms: ScheduleTerms): void {
    this.added(sighting);
    this.#touch(sighting).terms = terms;
  }

  included(sighting: Sighting): void {
    this.#touch(sighting);
  }

  journalled(sighting: Sighting, disposition: Disposition): void {
    const known = this.#touch(sighting);
    known.journalled++;
    known.disposition = disposition;
    // An earlier launch may have left these.
    if (known.lacksLinks) this.#setLacking(known, false);
    known.isCutOff &&= false;
    // Its line has no hop path, so it may be of a form that was queued under another key.
    if (disposition === 'disregarded') return;
    known.queuing ??= 'lacking';
    if (known.added === 0) this.#setOrigin(known, sighting);
  }

  logged(sighting: Sighting, visit: LoggedVisit): void {
    const known = this.#touch(sighting);
    if (known.logged >= known.added) this.#setOrigin(known, sighting);
    known.sourceTag = visit.sourceTag ?? known.sourceTag;
    if (sighting.hopPath.endsWith(Hop.Manifest)) this.#noteIndex(sighting.via, visit.isSitemap);
    if (visit.disposition === undefined) return void (known.added = Math.max(known.added, known.logged + 1));
    if (visit.isCutOff || known.isCutOff) known.isCutOff = visit.isCutOff;
    if (++known.logged <= known.journalled) return;
    known.disposition = visit.disposition;
    this.#setLacking(known, visit.mayHaveLinks && !sighting.hopPath.endsWith(Hop.Submit));
  }

  keepLinks(address: string, links: string[]): void {
    const known = this.get(address)!;
    this.store.put(`links\t${known.href}`, links.join('\n'));
    this.#setLacking(known, false);
    this.#uris.put(address, known);
  }

  /** The links that were kept, each as `URI HOP CONTEXT`. */
  linksOf({ href }: KnownUri): string[] {
    const text = this.store.get(`links\t${href}`);
    return text ? text.split('\n') : [];
  }

  async breathe(): Promise<void> {
    this.#state.stage();
    await spill(this.store);
  }

  /** In the order of their discovery. */
  async *all(): AsyncGenerator<KnownUri> {
    this.#state.stage();
    await writeAll(this.store);
    for await (const [, address] of this.store.entries('order\t')) {
      const known = this.get(address)!;
      // The recovery log is read first, and only crawl.log knows of a tag that a script gave the referrer.
      const sourceTag = known.logged === 0 && known.via ? this.#referrerOf(known)?.sourceTag : undefined;
      yield sourceTag === undefined ? known : { ...known, sourceTag };
    }
  }

  #create(address: string, href: string): KnownUri {
    const known = { href, hopPath: '', via: '', launch: this.launch, added: 0, journalled: 0, logged: 0 };
    this.store.put(`order\t${String(this.#count++).padStart(12, '0')}`, address);
    this.#uris.put(address, known);
    return known;
  }

  #touch(sighting: Sighting): KnownUri {
    const key = keyOf(sighting);
    const known = this.get(key) ?? this.#create(key, uriOfLine({ ...sighting, context: '' }).uri.href);
    if (known.launch !== this.launch) Object.assign(known, { launch: this.launch, added: 0, journalled: 0, logged: 0 });
    this.#uris.put(key, known);
    return known;
  }

  #referrerOf({ via }: { via: string }): KnownUri | undefined {
    return via ? (this.get(via) ?? this.get(formKey(via))) : undefined;
  }

  #noteIndex(address: string, isIndex: boolean): void {
    const known = this.get(address);
    if (known && known.isIndex === undefined) this.#uris.put(address, Object.assign(known, { isIndex }));
  }

  #setOrigin(known: KnownUri, sighting: Sighting): void {
    const { hopPath, via } = sighting;
    const source = this.#referrerOf(sighting);
    if (source && hopPath.endsWith(Hop.Submit)) this.formPages.add(source.href);
    const isSeed = via
      ? source?.seed && SEED_REDIRECTS.test(hopPath) && this.redirectMakesSeed(uriOfLine({ ...sighting, context: '' }))
      : hopPath === '' && this.store.get(`plain\t${known.href}`) === undefined;
    if (isSeed) known.seed ??= 'unlisted';
    Object.assign(known, { hopPath, via, sourceTag: source?.sourceTag ?? known.sourceTag });
  }

  #setLacking(known: KnownUri, lacksLinks: boolean): void {
    this.lacking += Number(lacksLinks) - Number(known.lacksLinks ?? false);
    known.lacksLinks = lacksLinks;
  }
}
