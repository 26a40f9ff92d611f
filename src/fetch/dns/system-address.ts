import { systemAddress } from '../../crawl/index.js';

/** For a URL's host that the crawl has not looked up itself. It may be an IPv6 address in brackets. */
export function systemAddressOf(host: string): Promise<string | undefined> {
  return systemAddress(host.replace(/^\[(.*)\]$/, '$1'));
}
