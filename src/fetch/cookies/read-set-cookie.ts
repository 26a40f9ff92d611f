import { ValueScanner } from '../../http/index.js';
import { cookieDate } from './cookie-date.js';
import { isWithinDomain, type Cookie } from './cookie.js';

/** Four times what browsers take. */
export const MAX_SET_COOKIE_LENGTH = 16 * 1024;

/** The cookie that Heritrix takes from a Set-Cookie header, if it takes one. */
export function readSetCookie(header: string, host: string, requestPath: string, now: number): Cookie | undefined {
  if (header.length > MAX_SET_COOKIE_LENGTH) return undefined;
  const scanner = new ValueScanner(header);
  const name = scanner.word('=;');
  if (name === '' || scanner.delimiter() !== '=') return undefined;
  const value = scanner.word(';', true);
  scanner.delimiter();
  const attributes = readAttributes(scanner);

  const folder = requestPath.slice(0, requestPath.lastIndexOf('/'));
  const cookie: Cookie = { name, value, domain: host, path: (attributes.get('path') ?? folder) || '/' };
  if (attributes.has('secure')) cookie.isSecure = true;

  const domain = attributes.get('domain');
  if (domain === '') return undefined;
  if (domain !== undefined) {
    cookie.isShared = true;
    if (!domain.endsWith('.')) cookie.domain = domain.replace(/^\./, '').toLowerCase();
    if (!isWithinDomain(host, cookie.domain)) return undefined;
  }

  // Heritrix quirk: a Max-Age that is no number still cancels Expires, and a bad Expires loses the whole cookie.
  const [maxAge, expires] = [attributes.get('max-age'), attributes.get('expires')];
  if (maxAge !== undefined) {
    const seconds = /^-?\d+$/.test(maxAge) ? Number(maxAge) : NaN;
    if (seconds === (seconds | 0)) cookie.expires = now + seconds * 1000;
  } else if (expires) {
    cookie.expires = cookieDate(expires);
    if (cookie.expires === undefined) return undefined;
  }
  return cookie;
}

function readAttributes(scanner: ValueScanner): Map<string, string> {
  const attributes = new Map<string, string>();
  while (!scanner.isDone) {
    const name = scanner.word('=;').toLowerCase();
    const hasValue = scanner.delimiter() === '=';
    attributes.set(name, hasValue ? scanner.word(';') : '');
    if (hasValue) scanner.delimiter();
  }
  return attributes;
}
