// Heritrix passes the target through java.net.URI where that class accepts it, and leaves it alone otherwise.
import type { Uri } from '../../uri/index.js';

const REFUSED_IN_QUERY = /[^\w!$&'()*+,./:;=?@[\]~%-]|%(?![\da-f]{2})/i;

function javaAccepts(uri: Uri): boolean {
  return !REFUSED_IN_QUERY.test(uri.pathQuery) && !/[[\]]/.test(uri.path);
}

function decoded(text: string): string {
  if (!text.includes('%')) return text;
  const bytes = text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1').toString('utf8');
}

function reencoded(segment: string): string {
  return decoded(segment).replace(/[^;:@&=+$,]+/g, encodeURIComponent);
}

/** Heritrix quirk: empty segments are dropped, and after a leading `//` the first segment is lost as if it were a host. */
function sentPath(uri: Uri): string {
  if (!uri.path.includes('//') || uri.pathQuery === '//' || !javaAccepts(uri)) return uri.path || '/';
  const path = uri.path.replace(/^\/\/[^/]*/, '') || '/';
  return path.includes('//') ? path.replace(/\/+/g, '/').replace(/[^/]+/g, reencoded) : path;
}

/** The target in a request to the server itself. */
export function originTarget(uri: Uri): string {
  return uri.query === undefined ? sentPath(uri) : `${sentPath(uri)}?${uri.query}`;
}

/** The target in a request to a proxy. */
export function absoluteTarget(uri: Uri): string {
  if (uri.userinfo === undefined || !javaAccepts(uri)) return uri.href;
  return `${uri.scheme}://${hostHeaderOf(uri)}${uri.pathQuery}`;
}

export function hostHeaderOf({ host, port }: Uri): string {
  return port < 0 ? host! : `${host}:${port}`;
}

/** The path that cookies are set for and compared with. */
export function cookiePathOf(uri: Uri): string {
  return javaAccepts(uri) ? decoded(sentPath(uri)) : '/';
}
