import { autowired, bean, setOf, setting, string } from '../../container/index.js';
import { type CrawlUri, PredicatedRule, ServerCache } from '../../crawl/index.js';
import { HostAddresses } from '../host-addresses.js';

/** Holds for URIs whose host is known to have one of certain addresses. It looks up no names itself. */
@bean('org.archive.modules.deciderules.IpAddressSetDecideRule')
export class IpAddressSetRule extends PredicatedRule {
  readonly ipAddresses = setting(setOf(string), [], 'The IP addresses.');
  readonly serverCache = autowired(ServerCache, 'Knows the addresses of hosts.');
  readonly #addresses = new HostAddresses();

  protected holds(uri: CrawlUri): boolean {
    const connectedTo = uri.isVisited ? uri.visit.serverAddress : undefined;
    const address = connectedTo ?? this.#addresses.of(uri, this.serverCache.value);
    return address !== undefined && this.ipAddresses.value.has(address);
  }
}
