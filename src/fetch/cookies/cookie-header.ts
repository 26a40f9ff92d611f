import type { Uri } from '../../uri/index.js';
import { cookiePathOf } from '../http/request-target.js';
import type { Cookie } from './cookie.js';
import { isPublicSuffix } from './public-suffix.js';

/** The Cookie header for a URI, from the live cookies of its host and of the domains above it. */
export function cookieHeader(cookies: readonly Cookie[], uri: Uri): string | undefined {
  const path = cookiePathOf(uri);
  const sent = cookies.filter(
    (cookie) =>
      (!cookie.isSecure || uri.scheme === 'https') && coversPath(cookie, path) && coversHost(cookie, uri.host!),
  );
  return sent.length === 0 ? undefined : sent.sort(byPriority).map(formatted).join('; ');
}

function coversHost({ domain, isShared }: Cookie, host: string): boolean {
  if (domain === host && !host.includes('.')) return true;
  return (domain === host || isShared === true) && !isPublicSuffix(domain);
}

function coversPath({ path }: Cookie, requestPath: string): boolean {
  const folder = path.endsWith('/') ? path.slice(0, -1) : path;
  return folder === '/' || requestPath === folder || requestPath.startsWith(`${folder}/`);
}

function byPriority(a: Cookie, b: Cookie): number {
  return b.path.length - a.path.length || (a.serial === undefined || b.serial === undefined ? 0 : a.serial - b.serial);
}

/** Heritrix quirk: a value is quoted if it holds a special character, whether or not it arrived in quotes. */
function formatted({ name, value }: Cookie): string {
  return `${name}=${/[ ",;\\]/.test(value) ? `"${value.replace(/["\\]/g, '\\$&')}"` : value}`;
}
