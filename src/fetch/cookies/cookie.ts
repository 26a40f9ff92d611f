export interface Cookie {
  name: string;
  value: string;
  /** In lower case, without a leading dot. */
  domain: string;
  path: string;
  /** It was set with a Domain attribute, so subdomains get it too. */
  isShared?: boolean;
  isSecure?: boolean;
  /** Milliseconds since 1970. */
  expires?: number;
  /** Its rank in the order of arrival. One from a file has none. */
  serial?: number;
}

export const isExpired = ({ expires }: Cookie, now: number): boolean => expires !== undefined && expires <= now;

const IP_ADDRESS = /^\d{1,3}(\.\d{1,3}){3}$/;

export function isWithinDomain(host: string, domain: string): boolean {
  return host === domain || (host.endsWith(`.${domain}`) && !IP_ADDRESS.test(host));
}

/** The host itself first. */
export function enclosingDomains(host: string): string[] {
  const domains = [host];
  if (IP_ADDRESS.test(host)) return domains;
  for (let dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) domains.push(host.slice(dot + 1));
  return domains;
}
