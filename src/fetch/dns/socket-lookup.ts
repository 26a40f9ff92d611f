import type { LookupFunction } from 'node:net';
import type { NameServer } from '../../crawl/index.js';
import { Resolver } from './resolver.js';

/** For a socket outside a crawl: finds a host's address as a crawl would. */
export function lookupThrough(servers: readonly NameServer[]): LookupFunction {
  const resolver = new Resolver(servers);
  return (host, { all }, done) =>
    void resolver.resolve(host).then((found) => {
      const address = found?.addresses[0];
      if (address === undefined) done(new Error(`DNS has no address for ${host}`), '');
      else done(null, all ? [{ address, family: 4 }] : address, 4);
    });
}
