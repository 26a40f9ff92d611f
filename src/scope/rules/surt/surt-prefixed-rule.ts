import {
  autowired,
  bean,
  boolean,
  ConfigFile,
  file,
  optional,
  perUri,
  readSource,
  type ReadSource,
  type Report,
  setting,
  writtenAs,
} from '../../../container/index.js';
import { Broadcast, type CrawlUri, type LifeCycle, type MainContext, PredicatedRule } from '../../../crawl/index.js';
import {
  directivePrefix,
  impliedPrefix,
  type PackedPrefixes,
  PrefixPacker,
  SurtPrefixSet,
  type Uri,
} from '../../../uri/index.js';
import { checkReadable } from '../../seeds/check-readable.js';
import { EntryList } from '../../seeds/entry-list.js';
import type { SeedListener } from '../../seeds/seed-listener.js';
import { TextSeedModule } from '../../seeds/text-seed-module.js';
import { dumpPrefixes } from './dump-prefixes.js';
import { PagePrefixes } from './page-prefixes.js';
import { PrefixMatcher } from './prefix-matcher.js';
import { readPrefixes } from './read-prefixes.js';

/**
 * Holds for URIs under certain SURT prefixes. These come from the seeds, from lines of the seed list that start with
 * `+` (or `-`, if the rule rejects), and from a list of its own. Main builds the set and shares it with the workers.
 */
@bean('org.archive.modules.deciderules.surt.SurtPrefixedDecideRule')
export class SurtPrefixedRule extends PredicatedRule implements LifeCycle, SeedListener {
  static readonly ignoresLazyInit = true;
  readonly seedsAsSurtPrefixes = setting(boolean, true, 'Adds the prefix that each seed implies.');
  readonly alsoCheckVia = perUri(boolean, false, 'Also holds for a URI that was found on one under the prefixes.');
  readonly surtsSource = setting(optional(readSource), null, 'More addresses, or prefixes after a `+`, one a line.');
  readonly surtsSourceFile = setting(optional(file), null, 'The older way to give a file as `surtsSource`.');
  readonly surtsDumpFile = setting(
    writtenAs('result', file),
    '${launchId}/surts.dump',
    'Where the prefixes are listed; empty for nowhere.',
  );
  readonly seeds = autowired(TextSeedModule, 'The source of seeds and directives.');

  readonly allPrefixes = new Broadcast<SharedArrayBuffer[]>((memory) =>
    this.#matcher.replace(SurtPrefixSet.adopt(memory)),
  );
  readonly oneMorePrefix = new Broadcast<string>((prefix) => this.#matcher.add(prefix));
  readonly #matcher = new PrefixMatcher();
  readonly #pagePrefixes = new PagePrefixes(({ uri, sourceTag }) => this.#impliedBy(uri, sourceTag));
  /** The prefixes of the lists that are being read. */
  #listed = new PrefixPacker();
  /** How many more prefixes may go to the workers one by one. None, until they have had the whole set. */
  #singlesLeft = 0;

  /** For reading. */
  get prefixes(): SurtPrefixSet {
    return this.#matcher.prefixes;
  }

  checkBeforeLaunch(report: Report): void {
    checkReadable(this.#source(), (message) => report(message, 'surtsSource'));
  }

  reviewInputs(warn: (message: string) => void): void {
    const source = this.#source();
    if (!source || (source instanceof ConfigFile && !source.exists)) return;
    const entries = new EntryList(source, warn)[Symbol.iterator]();
    while (!entries.next().done);
  }

  async startOnMain(main: MainContext): Promise<void> {
    this.seeds.value.addListener(this);
    const source = this.#source();
    if (!source) return;
    const entries = new EntryList(source, (message) => main.log('WARNING', message));
    const reshapes = this.reshape !== SurtPrefixedRule.prototype.reshape;
    this.#matcher.addAll(await readPrefixes(entries, reshapes ? (prefix) => this.reshape(prefix) : undefined));
  }

  listedSeed(seed: Uri, sourceTag?: string): void {
    for (const prefix of this.#impliedBy(seed, sourceTag)) this.#listed.add(prefix);
  }

  listedDirective(line: string): boolean {
    const decision = this.decision.base;
    if (decision === 'NONE' || line.length < 2 || line[0] !== (decision === 'ACCEPT' ? '+' : '-')) return false;
    // Heritrix quirk: a directive is not reshaped into a host or domain.
    this.#listed.add(directivePrefix(line.slice(1)));
    return true;
  }

  async listEnded(pause: () => Promise<unknown>): Promise<() => void> {
    const packer = this.#listed;
    this.#listed = new PrefixPacker();
    const listed = await packer.pack(pause);
    return () => this.#addAll(listed);
  }

  async dump(): Promise<void> {
    if (!this.surtsDumpFile.value.isEmpty) await dumpPrefixes(this.prefixes, this.surtsDumpFile.value.resolve());
  }

  addedSeed(seed: Uri, sourceTag?: string): void {
    for (const prefix of this.#impliedBy(seed, sourceTag)) this.#addOne(prefix);
  }

  protected holds(uri: CrawlUri): boolean {
    if (this.#covers(uri.uri, uri)) return true;
    return uri.via !== undefined && this.alsoCheckVia.for(uri) && this.#covers(uri.via, uri);
  }

  /** Lets a subclass widen or narrow the prefixes of seeds and of the rule's own list. */
  protected reshape(prefix: string): string {
    return prefix;
  }

  protected prefixesOfSeed(seed: Uri, _sourceTag: string | undefined): string[] {
    return [this.reshape(impliedPrefix(seed.href))];
  }

  #impliedBy(seed: Uri, sourceTag: string | undefined): string[] {
    return this.seedsAsSurtPrefixes.value ? this.prefixesOfSeed(seed, sourceTag) : [];
  }

  #covers(address: Uri, { source }: CrawlUri): boolean {
    return this.#matcher.matches(address) || this.#pagePrefixes.cover(address, source);
  }

  #addAll(listed: PackedPrefixes): void {
    if (listed.size < this.#singlesLeft) {
      for (const prefix of listed) this.#addOne(prefix);
    } else {
      this.#matcher.addAll(listed);
      this.#shareAll();
    }
  }

  #addOne(prefix: string): void {
    if (this.prefixes.containsPrefixOf(prefix)) return;
    this.#matcher.add(prefix);
    if (this.#singlesLeft-- > 0) this.oneMorePrefix.send(prefix);
    else this.#shareAll();
  }

  /** It keeps the history short, and saves each worker from packing a copy of its own. */
  #shareAll(): void {
    this.allPrefixes.send(this.prefixes.share(), [this.allPrefixes, this.oneMorePrefix]);
    this.#singlesLeft = SurtPrefixSet.MAX_RECENT;
  }

  #source(): ReadSource | undefined {
    return this.surtsSource.value ?? this.surtsSourceFile.value;
  }
}
