import { registeredDomainOf } from '../plugin-api.js';

const IP_ADDRESS = /^\d{1,3}(?:\.\d{1,3}){3}$/;

/** What NetarchiveSuite counts as one domain: a registered one, or an IP address. */
export function domainOf(host: string): string | undefined {
  return IP_ADDRESS.test(host) ? host : registeredDomainOf(host);
}

/** The same for a queue name such as `www.example.org#443`. */
export function domainOfSite(siteKey: string): string | undefined {
  const parts = siteKey.split('#');
  return parts.length > 2 ? undefined : domainOf(parts[0]!);
}
