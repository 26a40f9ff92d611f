import { bean, builtIn, Processor, type CrawlUri } from '../plugin-api.js';

/** Quotas that never hold back a DNS lookup or a robots.txt. */
@bean('dk.netarkivet.harvester.harvesting.PrerequisiteIgnoringQuotaEnforcer')
export class PrerequisiteSparingQuotas extends builtIn('org.archive.crawler.prefetch.QuotaEnforcer', Processor) {
  protected override appliesTo(uri: CrawlUri): boolean {
    return !uri.isPrerequisite && super.appliesTo(uri);
  }
}
