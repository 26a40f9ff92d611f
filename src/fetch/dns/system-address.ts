import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';

/** Asks the system's resolver, for a host that the crawl has not looked up itself. Like Java, it prefers IPv4. */
export async function systemAddressOf(host: string): Promise<string | undefined> {
  if (isIP(host)) return host;
  const found = await lookup(host.replace(/^\[(.*)\]$/, '$1'), { order: 'ipv4first' }).catch(() => undefined);
  return found?.address;
}
