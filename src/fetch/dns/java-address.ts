import { isIPv6 } from 'node:net';

/** An IP address as Java prints it, which is IPv6 with all eight groups. */
export function javaAddress(address: string): string {
  const [bare = '', zone] = address.split('%');
  // The first call of `isIPv6` compiles a large pattern, which would delay every worker's start.
  if (!bare.includes(':') || !isIPv6(bare)) return address;
  const halves = new URL(`http://[${bare}]`).hostname.slice(1, -1).split('::');
  const [before = [], after = []] = halves.map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(8 - before.length - after.length).fill('0');
  return [...before, ...zeros, ...after].join(':') + (zone ? `%${zone}` : '');
}
