import { lookup } from 'node:dns/promises';
import { isIPv4 } from 'node:net';
import { textOfDatum, type CrawlUri } from '../../crawl/index.js';
import type { Endpoint, Route } from '../../http/index.js';
import { standardProperties } from '../../java/index.js';
import { Handshake } from '../credentials/handshake.js';
import { PORT_RANGE, type FetchHttpSettings } from './fetch-http-settings.js';

export const endpoint = (host: string | undefined, port: number | undefined): Endpoint | undefined =>
  host && port ? { host, port } : undefined;

type ProxySettings = Pick<FetchHttpSettings, `${'http' | 'socks'}Proxy${'Host' | 'Port'}`>;

type RouteSetting = keyof ProxySettings | 'httpProxyUser' | 'httpProxyPassword' | 'httpBindAddress';

export function warnOfPortlessProxies(settings: ProxySettings, warn: (message: string) => void): void {
  for (const kind of ['http', 'socks'] as const) {
    const [host, port] = [settings[`${kind}ProxyHost`], settings[`${kind}ProxyPort`]];
    if (host.base && !port.mayBeSet) warn(`${kind}ProxyHost is not used without ${kind}ProxyPort.`);
  }
}

/** The proxies that Java's system properties name. As in Heritrix, one without a port is not used. */
export function javaProxiesIn(
  properties: Readonly<Record<string, string>>,
): { scheme: string; proxy: Endpoint | undefined }[] {
  return ['http', 'https'].flatMap((scheme) => {
    const host = properties[`${scheme}.proxyHost`];
    return host ? [{ scheme, proxy: endpoint(host, Number(properties[`${scheme}.proxyPort`])) }] : [];
  });
}

/** Works out how a URI's server is reached: directly or through a proxy, and from which address. */
export class RoutePlanner {
  readonly #javaProxies: Record<string, Endpoint | undefined> = {};
  readonly #localAddresses = new Map<string, string>();
  /** A proxy that has asked for Digest is not sent the plain password again. */
  readonly #digestProxies = new Set<string>();
  /** Java offers this name without a password, which satisfies a SOCKS proxy that only wants to know who asks. */
  readonly #socksUser: string | undefined;

  constructor(
    private readonly settings: FetchHttpSettings,
    systemProperties: Readonly<Record<string, string>>,
  ) {
    this.#socksUser = systemProperties['user.name'] ?? standardProperties()['user.name'];
    for (const { scheme, proxy } of javaProxiesIn(systemProperties)) this.#javaProxies[scheme] = proxy;
  }

  routeFor(uri: CrawlUri, localAddress: string | undefined): Route {
    const { settings } = this;
    const { scheme, host, port } = uri.uri;
    const isSecure = scheme === 'https';
    const socks = this.#proxyOf(uri, 'socksProxyHost', 'socksProxyPort');
    const proxy = this.#proxyOf(uri, 'httpProxyHost', 'httpProxyPort');
    return {
      host: host!,
      port: port > 0 ? port : isSecure ? 443 : 80,
      address: uri.visit.host?.address,
      trust: isSecure ? settings.sslTrustLevel.value : undefined,
      localAddress,
      proxy: socks === undefined ? (proxy ?? this.#javaProxies[scheme]) : undefined,
      socks: socks && { ...socks, userId: this.#socksUser },
      tunnelRequest: undefined,
    };
  }

  /** The address for `httpBindAddress`, which may be a name of this machine. */
  async localAddress(configured: string): Promise<string> {
    if (isIPv4(configured)) return configured;
    let address = this.#localAddresses.get(configured);
    if (address === undefined) {
      ({ address } = await lookup(configured, { order: 'ipv4first' }).catch((cause: Error) => {
        throw new Error(`The httpBindAddress ${configured} has no address`, { cause });
      }));
      this.#localAddresses.set(configured, address);
    }
    return address;
  }

  proxyLoginFor(uri: CrawlUri, { proxy }: Route): Handshake | undefined {
    const user = proxy && this.valueFor(uri, 'httpProxyUser');
    if (!proxy || !user) return undefined;
    const password = this.valueFor(uri, 'httpProxyPassword') ?? '';
    return new Handshake({ user, password }, !this.#digestProxies.has(`${proxy.host}:${proxy.port}`));
  }

  noteDigestProxy({ host, port }: Endpoint): void {
    this.#digestProxies.add(`${host}:${port}`);
  }

  /** As in Heritrix, a script may put these settings into a URI's data. */
  valueFor(uri: CrawlUri, name: RouteSetting): string | undefined {
    return textOfDatum(uri.datum(name) ?? this.settings[name].for(uri));
  }

  #proxyOf(uri: CrawlUri, hostName: RouteSetting, portName: RouteSetting): Endpoint | undefined {
    const host = this.valueFor(uri, hostName);
    if (!host) return undefined;
    const given = Number(this.valueFor(uri, portName) ?? 0);
    // The setting knows which usual port that stands for.
    const port = given === -1 ? Number(this.settings[portName].convert(given)) : given;
    if (port === 0 && uri.datum(hostName)) uri.visit.annotate('proxyWithoutPort');
    if (Number.isInteger(port) && port >= PORT_RANGE.min && port <= PORT_RANGE.max) return endpoint(host, port);
    throw new Error(`the data ${portName} is no port`);
  }
}
