import { autowired, bean, boolean, optional, setting, string } from '../../container/index.js';
import { ServerCache, Tally, type MainContext } from '../../crawl/index.js';
import { CONTENT_COUNTS, NamedQuotaEnforcer, type CountNames } from './named-quota-enforcer.js';
import type { TallyKeys } from './tally-reader.js';

/** Sets quotas for one host. */
@bean('org.archive.crawler.prefetch.HostQuotaEnforcer')
export class HostQuotaEnforcer extends NamedQuotaEnforcer {
  readonly host = setting(optional(string), null, 'The host that the quotas are for.');
  readonly applyToSubdomains = setting(boolean, false, 'Gives each of its subdomains the same quotas, counted apart.');
  readonly serverCache = autowired(ServerCache, 'Holds the counts of hosts.');

  protected readonly annotation = 'hostQuota';
  protected readonly countNames: CountNames = new Map([
    ['totalScheduled', 'scheduled'],
    ['fetchSuccesses', 'successes'],
    ['fetchFailures', 'failures'],
    ['fetchDisregards', 'disregards'],
    ['fetchResponses', 'responses'],
    ['fetchNonResponses', 'nonResponses'],
    ['robotsDenials', 'robotsDenials'],
    ['successBytes', 'successBytes'],
    ['totalBytes', 'totalBytes'],
    ...CONTENT_COUNTS,
  ]);

  override startOnMain(main: MainContext): void {
    super.startOnMain(main);
    if (this.host.value === undefined) main.log('WARNING', 'HostQuotaEnforcer has no host, so it limits nothing');
  }

  protected covers({ host }: TallyKeys): boolean {
    const wanted = this.host.value;
    if (host === undefined || wanted === undefined) return false;
    return this.applyToSubdomains.value ? asDomain(host).endsWith(asDomain(wanted)) : host === wanted;
  }

  protected tallyOf({ host }: TallyKeys): Tally {
    return this.serverCache.value.hosts.get(host!)?.tally ?? new Tally();
  }
}

const asDomain = (name: string): string => `.${name.toLowerCase().replace(/\.$/, '')}`;
