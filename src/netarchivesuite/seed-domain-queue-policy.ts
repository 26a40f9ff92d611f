import { bean, boolean, HostnameQueuePolicy, parseUri, setting, type CrawlUri } from '../plugin-api.js';
import { domainOf, domainOfSite } from './domain-of.js';

const HAS_SCHEME = /^[A-Za-z][A-Za-z\d+.-]*:/;

/** Puts a URI in the queue of its seed's domain, so that what a site embeds counts for that site. It needs source tags. */
@bean('dk.netarkivet.harvester.harvesting.SeedUriDomainnameQueueAssignmentPolicy')
export class SeedDomainQueuePolicy extends HostnameQueuePolicy {
  readonly treatDnsLikeHttp = setting(boolean, true, "If false, a DNS lookup does not follow its seed's domain.");

  /** The links of a page all have the same seed. */
  #last: { seed: string; domain: string | undefined } = { seed: '', domain: undefined };

  override queueKeyOf(uri: CrawlUri): string {
    const followsSeed = this.treatDnsLikeHttp.value || uri.uri.scheme !== 'dns';
    const seedDomain = followsSeed ? this.#domainOfSeed(uri.sourceTag ?? '') : undefined;
    return seedDomain ?? domainOfSite(super.queueKeyOf(uri)) ?? 'default...';
  }

  #domainOfSeed(seed: string): string | undefined {
    if (seed !== this.#last.seed) {
      const host = parseUri(HAS_SCHEME.test(seed) ? seed : `http://${seed}`)?.host;
      this.#last = { seed, domain: host && domainOf(host) };
    }
    return this.#last.domain;
  }
}
