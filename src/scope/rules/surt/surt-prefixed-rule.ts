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
import { directivePrefix, impliedPrefix, SurtPrefixSet, type Uri } from '../../../uri/index.js';
import { checkReadable } from '../../seeds/check-readable.js';
import { EntryList } from '../../seeds/entry-list.js';
import type { SeedListener } from '../../seeds/seed-listener.js';
import { TextSeedModule } from '../../seeds/text-seed-module.js';
import { dumpPrefixes } from './dump-prefixes.js';
import { PrefixMatcher } from './prefix-matcher.js';

/** Every shared set stays in memory for workers that start later, so a short list must not make another. */
const MAX_SENT_SINGLY = 10_000;

/**
 * Holds for URIs under certain SURT prefixes. These come from the seeds, from lines of the seed list that start with
 * `+` (or `-`, if the rule rejects), and from a list of its own. Main builds the set and shares it with the workers.
 */
@bean('org.archive.modules.deciderules.surt.SurtPrefixedDecideRule')
export class SurtPrefixedRule extends PredicatedRule implements LifeCycle, SeedListener {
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

  readonly allPrefixes = new Broadcast<SharedArrayBuffer>((memory) =>
    this.#matcher.replace(SurtPrefixSet.adopt(memory)),
  );
  readonly oneMorePrefix = new Broadcast<string>((prefix) => this.#matcher.add(prefix));
  readonly #matcher = new PrefixMatcher();
  /** The prefixes of a short later list. Undefined when the workers need the whole set. */
  #unsent: string[] | undefined = undefined;

  /** For reading. */
  get prefixes(): SurtPrefixSet {
    return this.#matcher.prefixes;
  }

  checkBeforeLaunch(report: Report): void {
    checkReadable(this.#source(), (message) => report(message, 'surtsSource'));
  }

  reviewInputs(warn: (message: string) => void): void {
    const source = this.#source();
    if (source && (!(source instanceof ConfigFile) || source.exists)) readPrefixes(source, warn);
  }

  startOnMain(main: MainContext): void {
    this.seeds.value.addListener(this);
    const source = this.#source();
    const warn = (message: string): void => main.log('WARNING', message);
    if (source) this.#matcher.replace(this.#reshapeAll(readPrefixes(source, warn)));
  }

  listedSeed(seed: Uri, sourceTag?: string): void {
    if (!this.seedsAsSurtPrefixes.value) return;
    for (const prefix of this.prefixesOfSeed(seed, sourceTag)) this.#addListed(prefix);
  }

  listedDirective(line: string): boolean {
    const decision = this.decision.base;
    if (decision === 'NONE' || line.length < 2 || line[0] !== (decision === 'ACCEPT' ? '+' : '-')) return false;
    // Heritrix quirk: a directive is not reshaped into a host or domain.
    this.#addListed(directivePrefix(line.slice(1)));
    return true;
  }

  listEnded(): void {
    const { prefixes } = this.#matcher;
    if (this.#unsent) for (const prefix of this.#unsent) this.oneMorePrefix.send(prefix);
    else this.allPrefixes.send(prefixes.share());
    this.#unsent = [];
    if (!this.surtsDumpFile.value.isEmpty) dumpPrefixes(prefixes, this.surtsDumpFile.value.resolve());
  }

  addedSeed(seed: Uri, sourceTag?: string): void {
    if (!this.seedsAsSurtPrefixes.value) return;
    for (const prefix of this.prefixesOfSeed(seed, sourceTag)) {
      if (this.#matcher.prefixes.containsPrefixOf(prefix)) continue;
      this.#matcher.add(prefix);
      this.oneMorePrefix.send(prefix);
    }
  }

  protected holds(uri: CrawlUri): boolean {
    if (this.#matcher.matches(uri.uri)) return true;
    return uri.via !== undefined && this.alsoCheckVia.for(uri) && this.#matcher.matches(uri.via);
  }

  /** Lets a subclass widen or narrow the prefixes of seeds and of the rule's own list. */
  protected reshape(prefix: string): string {
    return prefix;
  }

  protected prefixesOfSeed(seed: Uri, _sourceTag: string | undefined): string[] {
    return [this.reshape(impliedPrefix(seed.href))];
  }

  #addListed(prefix: string): void {
    this.#matcher.add(prefix);
    if (this.#unsent && this.#unsent.push(prefix) > MAX_SENT_SINGLY) this.#unsent = undefined;
  }

  #source(): ReadSource | undefined {
    return this.surtsSource.value ?? this.surtsSourceFile.value;
  }

  /** Heritrix quirk: an entry that another covers is dropped first, even if reshaping would tell them apart. */
  #reshapeAll(listed: SurtPrefixSet): SurtPrefixSet {
    if (this.reshape === SurtPrefixedRule.prototype.reshape) return listed;
    const reshaped = new SurtPrefixSet();
    for (const prefix of listed) reshaped.add(this.reshape(prefix));
    return reshaped;
  }
}

function readPrefixes(source: ReadSource, warn: (message: string) => void): SurtPrefixSet {
  const prefixes = new SurtPrefixSet();
  const list = new EntryList(source, warn);
  for (const entry of list) {
    if (entry !== '+') prefixes.add(entry.startsWith('+') ? directivePrefix(entry.slice(1)) : impliedPrefix(entry));
  }
  return prefixes;
}
