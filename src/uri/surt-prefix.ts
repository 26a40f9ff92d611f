/** How addresses that operators write become SURT prefixes. */
import { isPlainAbsolute } from './link-resolver.js';
import { asHttp, toSurt } from './surt.js';
import { UriError } from './uri-error.js';
import { Uri } from './uri.js';

/** Puts `http://` before text such as `example.org:8080/a`, which has a dot before any colon. */
export function withImpliedHttp(text: string): string {
  const colon = text.indexOf(':');
  const dot = text.indexOf('.');
  return colon < 0 || (dot >= 0 && dot < colon) ? `http://${text}` : text;
}

function repairedIfPossible(address: string): string {
  if (isPlainAbsolute(address)) return address;
  try {
    return Uri.parse(address).href;
  } catch (error) {
    if (error instanceof UriError) return address;
    throw error;
  }
}

/** The SURT of a loosely written address. It ends in a slash only if the text does. */
export function surtFromPlain(text: string): string {
  const address = withImpliedHttp(text);
  const href = repairedIfPossible(address);
  return toSurt(href.endsWith('/') && !address.endsWith('/') ? href.slice(0, -1) : href);
}

/** Cuts a SURT back to its last slash. One without a path loses its closing bracket, and so covers subdomains. */
export function surtAsPrefix(surt: string): string {
  const doubleSlash = surt.indexOf('//');
  const lastSlash = surt.lastIndexOf('/');
  if (doubleSlash >= 0 && lastSlash > doubleSlash + 1) return surt.slice(0, lastSlash + 1);
  const bracket = surt.endsWith('/') ? -1 : surt.lastIndexOf(')');
  return bracket < 0 ? surt : surt.slice(0, bracket) + surt.slice(bracket + 1);
}

/** The prefix that a seed or another plain address implies (`prefixFromPlainForceHttp`). */
export function impliedPrefix(text: string): string {
  return asHttp(surtAsPrefix(surtFromPlain(text)));
}

/** The prefix that follows a `+` or `-`: a SURT as it stands, or else what the address implies. */
export function directivePrefix(text: string): string {
  return text.indexOf('(') > 0 ? text.toLowerCase() : impliedPrefix(text);
}

/** Turns a prefix into one for exactly its host. */
export function hostPrefix(prefix: string): string {
  if (prefix.endsWith(')')) return prefix;
  const bracket = prefix.indexOf(')');
  if (bracket >= 0) return prefix.slice(0, bracket + 1);
  return prefix.endsWith(',') ? `${prefix})` : `${prefix},)`;
}

/** Turns a prefix into one for its host, less any `www`, and all subdomains. */
export function domainPrefix(prefix: string): string {
  const bracket = prefix.indexOf(')');
  const open = bracket < 0 ? prefix : prefix.slice(0, bracket);
  // Heritrix quirk: the letters are cut off any label that ends in them.
  return open.endsWith('www,') ? open.slice(0, -'www,'.length) : open;
}
