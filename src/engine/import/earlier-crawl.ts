import type { CrawlUri, Disposition } from '../../crawl/index.js';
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
}

export const NO_LAUNCH = -1;
const SEED_REDIRECTS = /^R{1,4}$/;

/** The URIs of an earlier crawl, gathered on disk from its logs. */
export class EarlierCrawl {
  launch = NO_LAUNCH;
  /** How many URIs lack their links. */
  lacking = 0;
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

  /** It counts as queued until a log says otherwise. */
  listSeed({ uri, sourceTag }: CrawlUri): void {
    if (this.get(uri.href)) return;
    Object.assign(this.#create(uri.href, uri.href), { seed: 'listed', sourceTag, added: 1 });
  }

  /** Without this, a URI that has no hop path is taken for a seed. */
  denySeed(address: string): void {
    this.store.put(`plain\t${address}`, '');
  }

  added(sighting: Sighting): void {
    const known = this.#touch(sighting);
    known.added++;
    this.#setOrigin(known, sighting);
  }

  included(sighting: Sighting): void {
    this.#touch(sighting);
  }

  journalled(sighting: Sighting, disposition: Disposition): void {
    const known = this.#touch(sighting);
    known.journalled++;
    known.disposition = disposition;
    if (known.added === 0 && disposition !== 'disregarded') this.#setOrigin(known, sighting);
  }

  logged(sighting: Sighting, visit: { disposition?: Disposition; mayHaveLinks: boolean; sourceTag?: string }): void {
    const known = this.#touch(sighting);
    if (known.logged >= known.added) this.#setOrigin(known, sighting);
    known.sourceTag = visit.sourceTag ?? known.sourceTag;
    if (visit.disposition === undefined) return void (known.added = Math.max(known.added, known.logged + 1));
    if (++known.logged <= known.journalled) return;
    known.disposition = visit.disposition;
    this.#setLacking(known, visit.mayHaveLinks);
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
      const sourceTag = known.logged === 0 && known.via ? this.get(known.via)?.sourceTag : undefined;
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
    const { address } = sighting;
    const known = this.get(address) ?? this.#create(address, uriOfLine({ ...sighting, context: '' }).uri.href);
    if (known.launch !== this.launch) Object.assign(known, { launch: this.launch, added: 0, journalled: 0, logged: 0 });
    this.#uris.put(address, known);
    return known;
  }

  #setOrigin(known: KnownUri, sighting: Sighting): void {
    const { address, hopPath, via } = sighting;
    const source = via ? this.get(via) : undefined;
    const isSeed = via
      ? source?.seed && SEED_REDIRECTS.test(hopPath) && this.redirectMakesSeed(uriOfLine({ ...sighting, context: '' }))
      : hopPath === '' && this.store.get(`plain\t${address}`) === undefined;
    if (isSeed) known.seed ??= 'unlisted';
    Object.assign(known, { hopPath, via, sourceTag: source?.sourceTag ?? known.sourceTag });
  }

  #setLacking(known: KnownUri, lacksLinks: boolean): void {
    this.lacking += Number(lacksLinks) - Number(known.lacksLinks ?? false);
    known.lacksLinks = lacksLinks;
  }
}
