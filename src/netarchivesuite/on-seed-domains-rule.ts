import { bean, SurtPrefixedRule } from '../plugin-api.js';
import { domainOf } from './domain-of.js';

const SURT_HOST = /^http:\/\/\(([^):]*)/;

/** Holds for every host in the registered domains of the seeds and of its own list. */
@bean('dk.netarkivet.harvester.harvesting.OnNSDomainsDecideRule')
export class OnSeedDomainsRule extends SurtPrefixedRule {
  protected override reshape(prefix: string): string {
    const host = SURT_HOST.exec(prefix)?.[1];
    if (!host) return prefix;
    // An IP address is not reversed, and has no comma to end it.
    if (!host.includes(',')) return `http://(${host}`;
    const domain = domainOf(host.split(',').filter(Boolean).reverse().join('.'));
    return `http://(${domain === undefined ? host : `${domain.split('.').reverse().join()},`}`;
  }
}
