// Java's `URL` and `URI`, which split an address without fixing it up.
import { javaTrim } from '../../java/index.js';
import { decodeEscapes } from '../../uri/index.js';
import { badArgument, outsideSubset, ScriptError } from '../script-error.js';
import { facade, JavaClass, textOf, type FacadeClass, type Value } from './values.js';

interface Address {
  text: string;
  scheme: string | undefined;
  authority: string | undefined;
  user: string | undefined;
  host: string | undefined;
  port: number;
  /** An opaque URI, such as `mailto:a@b`, has none. */
  path: string | undefined;
  query: string | undefined;
  fragment: string | undefined;
}

const PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const SERVER = /^(?:([^@]*)@)?(\[[\da-f:.]+(?:%\w+)?\]|[^:@[]*)(?::(\d*))?$/i;
const MAX_PORT = 2 ** 31 - 1;
const DEFAULT_PORTS = new Map(Object.entries({ http: 80, https: 443, ftp: 21, file: -1, mailto: -1 }));

const LABEL = String.raw`[a-z\d](?:[a-z\d-]*[a-z\d])?`;
const BYTE = String.raw`0*(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const URI_HOST = new RegExp(
  String.raw`^(?:(?:(?:${LABEL}\.)+(?=[a-z]))?${LABEL}\.?|(?:${BYTE}\.){3}${BYTE}|\[.+\])$`,
  'i',
);
const NEVER_IN_URI = /[\p{Cc}\p{Z}"<>\\^`{|}]|%(?![\da-fA-F]{2})|#.*#/u;

function split(text: string): Address {
  const [, scheme, authority, path, query, fragment] = PARTS.exec(text)!;
  const [, user, host, digits] = (authority && SERVER.exec(authority)) || [];
  const port = digits ? Number(digits) : -1;
  return { text, scheme, authority, user, host: port > MAX_PORT ? undefined : host, port, path, query, fragment };
}

function joined({ scheme, authority, path, query, fragment }: Address): string {
  const after = (mark: string, part: string | undefined): string => (part === undefined ? '' : mark + part);
  const start = scheme === undefined ? '' : `${scheme}:`;
  return `${start}${after('//', authority)}${path}${after('?', query)}${after('#', fragment)}`;
}

function parseUrl(given: string): Address {
  const malformed = (reason: string) => new ScriptError('java.net.MalformedURLException', `${reason}: ${given}`);
  const parts = split(javaTrim(given).replace(/^url:/i, ''));
  const scheme = parts.scheme?.toLowerCase();
  if (scheme === undefined) throw malformed('no protocol');
  // Heritrix brings handlers for some of these, each of which has its own rules.
  if (/^(jar|jrt|jmod|md5|s3|rsync)$/.test(scheme)) throw outsideSubset(`a URL that starts with ${scheme}:`);
  if (!DEFAULT_PORTS.has(scheme)) throw malformed('unknown protocol');
  const { authority, host } = parts;
  if (authority && host === undefined && !/@.*@/.test(authority)) throw malformed('invalid host or port');
  const text = joined({ ...parts, scheme, authority: authority || undefined });
  return { ...parts, text, scheme, host: host ?? '' };
}

function parseUri(text: string): Address {
  const parts = split(text);
  const { scheme, authority, path = '', host } = parts;
  const isOpaque = scheme !== undefined && authority === undefined && !path.startsWith('/');
  const isMalformed =
    NEVER_IN_URI.test(text) ||
    /^[a-z][a-z\d+.-]*:(#|$)|^([a-z][a-z\d+.-]*:)?\/\/$/i.test(text) ||
    (scheme === undefined && /^[^/?#]*:/.test(text)) ||
    (!isOpaque && /[[\]]/.test(path + (host?.startsWith('[') ? '' : (authority ?? ''))));
  if (isMalformed) throw new ScriptError('java.net.URISyntaxException', `this is no valid URI: ${text}`);
  if (isOpaque) return { ...parts, path: undefined, query: undefined };
  // Such an authority, as with an underscore in the name, counts as naming no server.
  if (!URI_HOST.test(host ?? ''))
    return { ...parts, authority: authority || undefined, user: undefined, host: undefined, port: -1 };
  return parts;
}

/** Unlike a browser, Java joins doubled slashes, and keeps a `..` that leads above the root. */
function normalPath(path: string): string {
  const kept: string[] = [];
  let endsInSlash = false;
  for (const segment of path.split('/')) {
    const goesUp = segment === '..' && (kept.at(-1) ?? '..') !== '..';
    endsInSlash = goesUp || segment === '' || segment === '.';
    if (goesUp) kept.pop();
    else if (!endsInSlash) kept.push(segment);
  }
  const start = path.startsWith('/') ? '/' : kept[0]?.includes(':') ? './' : '';
  return start + kept.join('/') + (endsInSlash && kept.length > 0 ? '/' : '');
}

const rewritten = (parts: Address): Address => ({ ...parts, text: joined(parts) });

function normalized(self: Address): Address {
  const path = self.path && normalPath(self.path);
  return path === self.path ? self : rewritten({ ...self, path });
}

/** By RFC 2396, as in Java: a reference without a path leads to the base's folder. */
function resolved(base: Address, reference: Address): Address {
  const { scheme, authority, path, query, fragment } = reference;
  if (scheme !== undefined || path === undefined || base.path === undefined) return reference;
  if (authority !== undefined) return rewritten({ ...reference, scheme: base.scheme });
  if (path === '' && query === undefined && fragment !== undefined) return rewritten({ ...base, fragment });
  if (path.startsWith('/')) return rewritten({ ...base, path, query, fragment });
  const folder = base.path.slice(0, base.path.lastIndexOf('/') + 1) || (base.scheme && path ? '/' : '');
  return rewritten({ ...base, path: normalPath(folder + path), query, fragment });
}

const decoded = (text: string | undefined): string | undefined => text && decodeEscapes(text);

const urlObject: FacadeClass<Address> = facade('java.net.URL', {
  'toString toExternalForm hashKey': ({ text }) => text,
  getProtocol: ({ scheme }) => scheme,
  getAuthority: ({ authority }) => authority,
  getUserInfo: ({ user }) => user,
  getHost: ({ host }) => host,
  getPort: ({ port }) => port,
  getDefaultPort: ({ scheme }) => DEFAULT_PORTS.get(scheme!),
  getPath: ({ path }) => path,
  getQuery: ({ query }) => query,
  getFile: ({ path, query }) => (query === undefined ? path : `${path}?${query}`),
  getRef: ({ fragment }) => fragment,
  toURI: ({ text }) => uriObject(parseUri(text)),
});

const uriObject: FacadeClass<Address> = facade('java.net.URI', {
  'toString hashKey': ({ text }) => text,
  getScheme: ({ scheme }) => scheme,
  isAbsolute: ({ scheme }) => scheme !== undefined,
  isOpaque: ({ path }) => path === undefined,
  getRawAuthority: ({ authority }) => authority,
  getAuthority: ({ authority }) => decoded(authority),
  getRawUserInfo: ({ user }) => user,
  getUserInfo: ({ user }) => decoded(user),
  getHost: ({ host }) => host,
  getPort: ({ port }) => port,
  getRawPath: ({ path }) => path,
  getPath: ({ path }) => decoded(path),
  getRawQuery: ({ query }) => query,
  getQuery: ({ query }) => decoded(query),
  getRawFragment: ({ fragment }) => fragment,
  getFragment: ({ fragment }) => decoded(fragment),
  normalize: (self) => uriObject(normalized(self)),
  resolve: (self, other) =>
    uriObject(resolved(self, uriObject.from(uriObject.is(other) ? other : createUri(undefined, other)))),
  toURL({ text, scheme }) {
    if (scheme === undefined) throw badArgument('URI is not absolute');
    return urlObject(parseUrl(text));
  },
});

function createUri(_: undefined, text: Value): Value {
  try {
    return uriObject(parseUri(textOf(text)));
  } catch (error) {
    throw error instanceof ScriptError && error.name.endsWith('URISyntaxException') ? badArgument(error.reason) : error;
  }
}

export const addressClasses = (): JavaClass[] => [
  new JavaClass('java.net.URL', { new: (_, text) => urlObject(parseUrl(textOf(text))) }),
  new JavaClass('java.net.URI', { new: (_, text) => uriObject(parseUri(textOf(text))), create: createUri }),
];
