import { BlockList, isIPv6 } from 'node:net';
import { Status, type CrawlUri } from '../../crawl/index.js';

/** From IANA's registries of special-purpose addresses: what is not reachable from everywhere. */
const NOT_PUBLIC = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
  192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3
  ::/96 64:ff9b:1::/48 100::/64 2001::/32 2001:db8::/32 2002::/16 fc00::/7 fe80::/9 ff00::/8`;

let ranges: BlockList | undefined;

export function isPublicAddress(address: string): boolean {
  if (ranges === undefined) {
    ranges = new BlockList();
    for (const [network, bits] of NOT_PUBLIC.split(/\s+/).map((range) => range.split('/') as [string, string])) {
      ranges.addSubnet(network, Number(bits), isIPv6(network) ? 'ipv6' : 'ipv4');
      // NAT64 leads to the IPv4 address in its last 32 bits.
      if (!isIPv6(network)) ranges.addSubnet(`64:ff9b::${network}`, 96 + Number(bits), 'ipv6');
    }
  }
  // A form such as 0177.0.0.1 is read in different ways, so it does not count as public.
  const isPlain = isIPv6(address) || /^((0|[1-9]\d{0,2})(\.|$)){4}$/.test(address);
  return isPlain && !ranges.check(address.replace(/%.*/, ''), isIPv6(address) ? 'ipv6' : 'ipv4');
}

/** Returns whether the URI was refused. */
export function refusePrivateAddress(uri: CrawlUri, address: string | undefined): boolean {
  if (!uri.visit.improved.publicAddressesOnly || address === undefined || isPublicAddress(address)) return false;
  uri.status = Status.BlockedByCustomProcessor;
  uri.visit.annotate(`privateAddress:${address}`);
  return true;
}
