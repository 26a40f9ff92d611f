import { bean, HostnameQueuePolicy, type CrawlUri } from '../plugin-api.js';
import { domainOfSite } from './domain-of.js';

/** One queue for each domain, whatever the host and port, so that quotas and budgets count by domain. */
@bean('dk.netarkivet.harvester.harvesting.DomainnameQueueAssignmentPolicy')
export class DomainQueuePolicy extends HostnameQueuePolicy {
  protected override siteKeyOf(uri: CrawlUri): string {
    const site = super.siteKeyOf(uri);
    return domainOfSite(site) ?? site;
  }
}
