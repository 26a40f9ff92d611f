import { long, mapOf, setting, simpleNameOf } from '../../container/index.js';
import {
  Processor,
  Status,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  type Step,
  type Tally,
} from '../../crawl/index.js';
import { tallyKeysOf, TallyReader, type TallyKeys } from './tally-reader.js';

/** Heritrix's names for the counts of a tally. */
export type CountNames = ReadonlyMap<string, keyof Counts>;
type Counts = { [Field in keyof Tally as Tally[Field] extends number ? Field : never]: number };

export const CONTENT_COUNTS: CountNames = new Map([
  ['novel', 'novelBytes'],
  ['novelCount', 'novelUris'],
  ['notModified', 'notModifiedBytes'],
  ['notModifiedCount', 'notModifiedUris'],
  ['dupByHash', 'duplicateBytes'],
  ['dupByHashCount', 'duplicateUris'],
  ['otherDup', 'otherDuplicateBytes'],
  ['otherDupCount', 'otherDuplicateUris'],
  ['warcNovelContentBytes', 'warcNovelBytes'],
  ['warcNovelUrls', 'warcNovelUris'],
]);

/** Fails URIs with -5003 once one of the counts that its `quotas` name has reached its limit. */
export abstract class NamedQuotaEnforcer extends Processor implements LifeCycle {
  readonly quotas = setting(
    mapOf(long),
    () => new Map(),
    'Limits by the name of a count, such as novel or novelCount.',
  );

  readonly reached = new TallyReader((keys) => {
    const tally = this.covers(keys) ? this.tallyOf(keys) : undefined;
    if (tally === undefined) return undefined;
    return [...this.quotas.value].find(([name, limit]) => {
      const field = this.countNames.get(name);
      return (field ? tally[field] : 0) >= limit;
    })?.[0];
  });

  protected abstract readonly annotation: string;
  protected abstract readonly countNames: CountNames;
  protected abstract covers(keys: TallyKeys): boolean;
  /** On main. */
  protected abstract tallyOf(keys: TallyKeys): Readonly<Tally> | undefined;

  startOnMain(main: MainContext): void {
    for (const name of this.quotas.value.keys()) {
      if (this.countNames.has(name)) continue;
      const known = [...this.countNames.keys()].join(', ');
      main.log(
        'WARNING',
        `${simpleNameOf(this)} has a quota on "${name}", which is never counted. There are: ${known}`,
      );
    }
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    return this.covers(tallyKeysOf(uri));
  }

  protected handle(uri: CrawlUri): Step {
    const name = this.reached.for(uri);
    if (name === undefined) return;
    uri.visit.annotate(`${this.annotation}:${name}`);
    uri.status = Status.BlockedByQuota;
    return 'finish';
  }
}
