/** Splitting and joining of URI references that `fixUp` has already escaped. */
import { decodeLoosely } from './percent-coding.js';
import { removeDotSegments } from './remove-dot-segments.js';
import { UriError } from './uri-error.js';

export interface Authority {
  /** User, host and port, as they stand in the URI. */
  readonly text: string;
  readonly userinfo: string | undefined;
  readonly host: string;
  readonly port: number;
}

export interface Reference {
  /** Empty in a relative reference. */
  scheme: string;
  authority: Authority | undefined;
  path: string;
  query: string | undefined;
}

const COMPONENTS = /^(?:([a-zA-Z\d+.-]+):)?(?:\/\/(?=[^])([^/?]*))?([^?]*)(?:\?([^]+))?/;
const HOST_NAME = /^[\w.-]*$/;
const REGISTERED_NAME = /^[\w\-.!~*'()%$,;:@&=+]*$/;

/** Java's integers may be written in the digits of any script. Each script has its ten in a row. */
function digitValue(digit: string): string {
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCharCode(digit.charCodeAt(0) - value - 1))) value++;
  return String(value);
}

function parsePort(original: string): number {
  if (/^\d{1,5}$/.test(original)) return Number(original);
  const text = original.replace(/[^\P{Nd}\d\u{10000}-\u{10ffff}]/gu, digitValue);
  const port = Number(text);
  if (!/^[+-]?\d+$/.test(text) || port !== (port | 0)) throw new UriError('invalid port number');
  return port | 0;
}

function splitAuthority(text: string): Authority {
  if (HOST_NAME.test(text)) return { text, userinfo: undefined, host: text, port: -1 };
  const hostStart = text.indexOf('@') + 1;
  const userinfo = hostStart > 0 ? text.slice(0, hostStart - 1) : undefined;
  const isBracketed = text.includes('[', hostStart);
  const end = text.indexOf(isBracketed ? ']' : ':', hostStart);
  if (isBracketed && end < 0) throw new UriError('IPv6reference');
  const hostEnd = isBracketed ? end + 1 : end < 0 ? text.length : end;
  const host = text.slice(hostStart, hostEnd);
  if (!isBracketed && !HOST_NAME.test(host)) {
    if (!REGISTERED_NAME.test(text)) throw new UriError('Invalid authority');
    return { text, userinfo, host: decodeLoosely(host), port: -1 };
  }
  const port = text[hostEnd] === ':' && hostEnd + 1 < text.length ? parsePort(text.slice(hostEnd + 1)) : -1;
  return { text: text.slice(0, hostEnd) + (port === -1 ? '' : `:${port}`), userinfo, host, port };
}

/** Splits a reference and changes nothing in its path. */
export function splitReference(text: string): Reference {
  const [, scheme = '', authority, path = '', query] = COMPONENTS.exec(text) ?? [];
  return {
    scheme: scheme === 'http' ? 'http' : scheme === 'https' ? 'https' : scheme.toLowerCase(),
    authority: authority === undefined ? undefined : splitAuthority(authority),
    path,
    query,
  };
}

/** Splits and checks a reference, and resolves the dots in a path that starts at the root. */
export function readReference(text: string): Reference {
  // Heritrix quirk: percent signs at both ends count as quotation marks.
  const isQuoted = text.length > 1 && text.startsWith('%') && text.endsWith('%');
  const reference = splitReference(isQuoted ? text.slice(1, -1) : text);
  const { path } = reference;
  if (path.startsWith('/')) reference.path = removeDotSegments(path);
  // Heritrix quirk: a bar is refused only in a path without any slash.
  else if (path.includes('|') && !path.includes('/')) throw new UriError('escaped relative path not valid');
  return reference;
}

export function joinReference({ scheme, authority, path, query }: Reference): string {
  return `${scheme}:${authority ? `//${authority.text}` : ''}${path}${query === undefined ? '' : `?${query}`}`;
}

/** What `link` means on the page `base`. */
export function mergeReferences(base: Reference, link: Reference): Reference {
  const scheme = link.scheme || base.scheme;
  if (link.authority || scheme !== base.scheme) return { ...link, scheme };
  if (link.path === '' && link.query === undefined) return base;
  let path = link.path || base.path;
  if (link.path !== '' && !path.startsWith('/')) {
    path = (base.path.slice(0, base.path.lastIndexOf('/') + 1) || '/') + path;
  }
  return { scheme, authority: base.authority, path: removeDotSegments(path), query: link.query };
}
