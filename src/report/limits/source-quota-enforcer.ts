import { autowired, bean, optional, setting, string } from '../../container/index.js';
import type { MainContext, Tally } from '../../crawl/index.js';
import { StatisticsTracker } from '../statistics/statistics-tracker.js';
import { CONTENT_COUNTS, NamedQuotaEnforcer } from './named-quota-enforcer.js';
import type { TallyKeys } from './tally-reader.js';

/** Sets quotas for all that is reached from one seed. */
@bean('org.archive.crawler.prefetch.SourceQuotaEnforcer')
export class SourceQuotaEnforcer extends NamedQuotaEnforcer {
  readonly sourceTag = setting(optional(string), null, 'The seed as the seed list spells it. Needs sourceTagSeeds.');
  readonly statisticsTracker = autowired(StatisticsTracker, 'Holds the counts of each source.');

  protected readonly annotation = 'sourceQuota';
  protected readonly countNames = CONTENT_COUNTS;

  override startOnMain(main: MainContext): void {
    super.startOnMain(main);
    if (this.sourceTag.value === undefined)
      main.log('WARNING', 'SourceQuotaEnforcer has no sourceTag, so it limits nothing');
    const { trackSources, crawlController } = this.statisticsTracker.value;
    if (trackSources.value && crawlController.value.seeds.value.sourceTagSeeds.value) return;
    main.log('WARNING', 'SourceQuotaEnforcer needs seeds.sourceTagSeeds and statisticsTracker.trackSources to be true');
  }

  protected covers({ source }: TallyKeys): boolean {
    return source !== undefined && source === this.sourceTag.value;
  }

  protected tallyOf({ source }: TallyKeys): Tally | undefined {
    return this.statisticsTracker.value.sourceTally(source!);
  }
}
