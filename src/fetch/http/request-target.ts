// Heritrix passes the target through java.net.URI where that class accepts it, and leaves it alone otherwise.
import type { Uri } from '../../uri/index.js';

const REFUSED_BY_JAVA = /[^\w!$&'()*+,./:;=?@[\]~%-]|%(?![\da-f]{2})/i;
const HOST_LIKE = /^(?:[^@]*@)?([a-z\d]+(?:(?:\.|-+)[a-z\d]+)*\.?(?::\d+)?)$/i;

function javaAccepts(uri: Uri): boolean {
  return !REFUSED_BY_JAVA.test(uri.pathQuery) && !/[[\]]/.test(uri.path);
}

/** Heritrix quirk: after a leading `//` the first segment is taken for a host, and the path is what follows it. */
function splitAtFalseHost(uri: Uri): [falseHost: string, path: string] | undefined {
  const match = uri.path.startsWith('//') && javaAccepts(uri) ? /^\/\/([^/]+)(.*)/.exec(uri.path) : null;
  return match ? [match[1]!, match[2] || '/'] : undefined;
}

/** The target in a request to the server itself. */
export function originTarget(uri: Uri): string {
  const split = splitAtFalseHost(uri);
  if (split === undefined) return uri.pathQuery || '/';
  const [falseHost, path] = split;
  const tidied = HOST_LIKE.exec(falseHost)?.[1]!.toLowerCase() ?? falseHost;
  return `//${tidied}${path}${uri.pathQuery.slice(uri.path.length)}`;
}

/** The target in a request to a proxy. */
export function absoluteTarget(uri: Uri): string {
  if (uri.userinfo === undefined || !javaAccepts(uri)) return uri.href;
  return `${uri.scheme}://${hostHeaderOf(uri)}${uri.pathQuery}`;
}

export function hostHeaderOf({ host, port }: Uri): string {
  return port < 0 ? host! : `${host}:${port}`;
}

/** The path that cookies are set for and compared with. Heritrix quirk: it is `/` for a target that Java refuses. */
export function cookiePathOf(uri: Uri): string {
  if (!javaAccepts(uri)) return '/';
  const path = splitAtFalseHost(uri)?.[1] ?? (uri.path || '/');
  if (!path.includes('%')) return path;
  const bytes = path.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1').toString('utf8');
}
