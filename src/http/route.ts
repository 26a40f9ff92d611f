export type TrustLevel = 'OPEN' | 'LOOSE' | 'NORMAL' | 'STRICT';

export interface Endpoint {
  host: string;
  port: number;
}

/** How to reach a server. */
export interface Route extends Endpoint {
  /** The host's IP address. The client never looks it up, so only an HTTP proxy can do without it. */
  address: string | undefined;
  /** Undefined for plain HTTP. */
  trust: TrustLevel | undefined;
  localAddress?: string | undefined;
  proxy?: Endpoint | undefined;
  socks?: (Endpoint & { userId?: string | undefined; password?: string | undefined }) | undefined;
  /** What to offer in the TLS handshake, such as `h2`. */
  protocols?: string[] | undefined;
  /** The CONNECT request, where TLS goes through `proxy`. */
  tunnelRequest?: Buffer | undefined;
}

/** Routes with the same key can share a connection. */
export function routeKey({ host, port, address, trust, localAddress, proxy, socks }: Route): string {
  const relays = [proxy?.host, proxy?.port, socks?.host, socks?.port, socks?.userId, socks?.password];
  return [host, port, address, trust, localAddress, ...relays].join(' ');
}
