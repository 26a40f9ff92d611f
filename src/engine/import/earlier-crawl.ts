import { Hop, type CrawlUri, type Disposition } from '../../crawl/index.js';
import { State, type DiskStore, type Table } from '../../store/index.js';
import { uriOfLine, type JournalLine } from './journal-line.js';
import { spill, writeAll } from './spill.js';
import { isSubmission } from './submission.js';
import type { ListAction } from './uri-list.js';

export type Sighting = Omit<JournalLine, 'tag' | 'context'>;
type Origin = Omit<Sighting, 'address'>;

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
  /** A form on this page was sent, or queued to be. */
  hasForm?: boolean;
  /** What action files did with it, if no log names it. */
  listings?: Listing[];
}

interface Listing {
  action: ListAction;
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

/** A form may be sent to the address of a page, or to that of another page's form, and is another thing than either. */
const keyOf = (sighting: Sighting): string =>
  isSubmission(sighting) ? formKey(sighting.address, sighting.via) : sighting.address;
const formKey = (address: string, via: string): string => `form ${address} ${via}`;
const linksKeyOf = ({ href, hopPath, via }: KnownUri): string => `links\t${keyOf({ address: href, hopPath, via })}`;

/** Whether the later one adds nothing to the earlier. */
const makesVoid = (earlier: Listing, later: Listing): boolean =>
  (later.action === 'include' && earlier.action !== 'include') ||
  ((later.needsScope || !earlier.needsScope) && (later.action !== 'force' || earlier.action === 'force'));

/** The URIs of an earlier crawl, gathered on disk from its logs. */
export class EarlierCrawl {
  launch = NO_LAUNCH;
  /** How many URIs lack their links. */
  lacking = 0;
  /** The URI with which the logs begin, if it is no seed and nothing says that it was queued. */
  strayStart: string | undefined;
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

  /** A line of an action file, which counts only if no log names the URI. */
  listed(sighting: Sighting, listing: Listing): void {
    if (listing.action !== 'include' && sighting.address === this.strayStart) this.strayStart = undefined;
    const known = this.get(keyOf(sighting));
    if (known && (known.listings?.some((earlier) => makesVoid(earlier, listing)) ?? true)) return;
    if (listing.action !== 'include') this.added(sighting);
    (this.#touch(sighting).listings ??= []).push(listing);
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
    this.#setLacking(known, visit.mayHaveLinks);
  }

  /** Whether a visit to this address may lack its links. */
  mayLackLinks(address: string): boolean {
    return this.get(address)?.lacksLinks === true || this.#submissionTo(address) !== undefined;
  }

  /** Takes the links of a visit, if it lacks them. A form among them counts as queued until a log says otherwise. */
  keepLinks(visit: Sighting, links: string[]): void {
    const key = keyOf(visit);
    const known = this.get(key);
    if (!known?.lacksLinks) return;
    this.#setLacking(known, false);
    this.#uris.put(key, known);
    const kept = [];
    for (const link of links) {
      const [address = '', hop] = link.split(' ', 2);
      const target = { address, hopPath: known.hopPath + Hop.Submit, via: visit.address };
      if (hop !== Hop.Submit) kept.push(link);
      else if (!this.knows(target)) this.added(target);
    }
    this.store.put(linksKeyOf(known), kept.join('\n'));
  }

  /** The links that were kept, each as `URI HOP CONTEXT`. */
  linksOf(known: KnownUri): string[] {
    const text = this.store.get(linksKeyOf(known));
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

  /** The page whose form led to this step of a login. */
  formPageOf(step: Origin): KnownUri | undefined {
    let at = step;
    // The hop path bounds the walk, since referrers can form a loop.
    for (let hops = step.hopPath.length; hops > 0; hops--) {
      const referrer = this.#referrerOf(at);
      if (referrer === undefined || (isSubmission(at) && !isSubmission(referrer))) return referrer;
      at = referrer;
    }
    return undefined;
  }

  async *formPages(): AsyncGenerator<KnownUri> {
    this.#state.stage();
    await writeAll(this.store);
    for await (const [key] of this.store.entries('formPage\t')) yield this.get(key.slice(key.indexOf('\t') + 1))!;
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

  #referrerOf({ hopPath, via }: Origin): KnownUri | undefined {
    if (!via) return undefined;
    const isFromForm = isSubmission({ hopPath: hopPath.slice(0, -1) });
    return (isFromForm ? this.#submissionTo(via) : undefined) ?? this.get(via);
  }

  /** The last one, if there were several. */
  #submissionTo(address: string): KnownUri | undefined {
    const page = this.store.get(`sender\t${address}`);
    return page === undefined ? undefined : this.get(formKey(address, page));
  }

  #noteIndex(address: string, isIndex: boolean): void {
    const known = this.get(address);
    if (known && known.isIndex === undefined) this.#uris.put(address, Object.assign(known, { isIndex }));
  }

  #setOrigin(known: KnownUri, sighting: Sighting): void {
    const { hopPath, via } = sighting;
    const source = this.#referrerOf(sighting);
    const isSeed = via
      ? source?.seed && SEED_REDIRECTS.test(hopPath) && this.redirectMakesSeed(uriOfLine({ ...sighting, context: '' }))
      : hopPath === '' && this.store.get(`plain\t${known.href}`) === undefined;
    if (isSeed) known.seed ??= 'unlisted';
    Object.assign(known, { hopPath, via, sourceTag: source?.sourceTag ?? known.sourceTag });
    if (isSubmission(sighting)) this.#noteForm(sighting);
  }

  #noteForm(submission: Sighting): void {
    this.store.put(`sender\t${submission.address}`, submission.via);
    const page = this.get(submission.via);
    if (page === undefined || page.hasForm) return;
    this.store.put(`formPage\t${submission.via}`, '');
    this.#uris.put(submission.via, Object.assign(page, { hasForm: true }));
  }

  #setLacking(known: KnownUri, lacksLinks: boolean): void {
    this.lacking += Number(lacksLinks) - Number(known.lacksLinks ?? false);
    known.lacksLinks = lacksLinks;
  }
}
