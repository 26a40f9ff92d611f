/** The repairs that Heritrix makes to a link, much as a browser of its day did, before it reads it as a URI. */
import { asciiHost } from './ascii-host.js';
import { escapePath, escapeQuery } from './percent-coding.js';
import { UriError } from './uri-error.js';

export const MAX_URI_LENGTH = 2083;

/** The line ends other than CR and LF, which a dot in Heritrix's patterns does not match. */
export const RARE_LINE_END = /[\x85\u2028\u2029]/;

const NEEDS_TIDYING = /[\0- \xa0\\]/;
const COMPONENTS = /^(?:([a-zA-Z][a-zA-Z\d+.-]*):)?((?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?)/;

function trimControls(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (start < end && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

function tidy(original: string): string {
  let text = original;
  if (NEEDS_TIDYING.test(text)) {
    text = trimControls(text.replaceAll('\xa0', ' '))
      .replace(/^[^?]*/, (beforeQuery) => beforeQuery.replaceAll('\\', '/'))
      .replace(/[\n\r\t]/g, '');
  }
  return text.includes(':///') && !RARE_LINE_END.test(text) ? text.replace(/^(https?:\/\/)\/+/, '$1') : text;
}

function withoutSuffix(text: string, suffix: string): string {
  return text.endsWith(suffix) ? text.slice(0, -suffix.length) : text;
}

function withCheckedPort(authority: string): string {
  const port = /:(\d+)$/.exec(authority);
  if (!port?.[1] || RARE_LINE_END.test(authority)) return authority;
  const digits = port[1].replace(/^0+(?=\d)/, '');
  const checked = authority.slice(0, port.index + 1) + digits;
  if (digits === '0' || Number(digits) > 65535) throw new UriError(`Port out of bounds: ${checked}`);
  return checked;
}

function fixAuthority(original: string, scheme: string): string {
  let text = original;
  while (text.endsWith('%20')) text = text.slice(0, -3);
  const hostStart = text.indexOf('@') + 1;
  const colon = text.indexOf(':', hostStart);
  const hostEnd = colon < 0 ? text.length : colon;
  text = escapePath(text.slice(0, hostStart)) + asciiHost(text.slice(hostStart, hostEnd)) + text.slice(hostEnd);
  // Heritrix quirk: a link without a scheme keeps even a default port.
  if (colon >= 0 && scheme === 'http') text = withoutSuffix(withCheckedPort(text), ':80');
  if (colon >= 0 && scheme === 'https') text = withoutSuffix(withCheckedPort(text), ':443');
  text = withoutSuffix(text, '.');
  return text.startsWith('.') ? text.slice(1) : text;
}

function checkWebScheme(scheme: string, rest: string, baseScheme: string | undefined): void {
  if (rest === '//') throw new UriError('http scheme specific part is too short: //');
  if (!rest.startsWith('//') && scheme !== baseScheme) {
    throw new UriError('relative URI with scheme only allowed for scheme matching base');
  }
}

/** Returns an escaped reference without a fragment. It may be relative only if there is a base. */
export function fixUp(original: string, baseScheme?: string): string {
  if (original === '' && baseScheme === undefined) throw new UriError('URI length is zero (and not relative).');
  if (original.length > MAX_URI_LENGTH) throw new UriError(`URI length > ${MAX_URI_LENGTH}: ${original}`);
  const text = tidy(original);
  const [beforeFragment = '', anyCaseScheme = '', rest = '', authority, rawPath = '', query] =
    COMPONENTS.exec(text) ?? [];
  if (RARE_LINE_END.test(text.slice(beforeFragment.length))) throw new UriError(`Failed parse of ${text}`);

  const scheme = anyCaseScheme.toLowerCase();
  if (scheme === '' && baseScheme === undefined) throw new UriError(`Relative URI but no base: ${text}`);
  if (scheme === 'http' || scheme === 'https') checkWebScheme(scheme, rest, baseScheme);

  let fixed = scheme !== '' && (authority || scheme !== baseScheme) ? `${scheme}:` : '';
  if (authority) fixed += `//${fixAuthority(authority, scheme)}`;
  fixed += escapePath(rest.startsWith('/') ? rawPath.replace(/^(?:\/\.\.\/)+/, '/') || '/' : rawPath);
  return query ? `${fixed}?${escapeQuery(query)}` : fixed;
}
