import { cookieDate } from '../cookies/cookie-date.js';
import type { Cookie } from '../cookies/cookie.js';
import { MAX_SET_COOKIE_LENGTH } from '../cookies/read-set-cookie.js';

const FLAG = /^(true)?$/i;
/** One bad attribute loses the cookie. */
const ATTRIBUTE_FORMS = new Map([
  ['max-age', /^[-+]?\d{1,18}$/],
  ['samesite', /^(none|strict|lax)$/i],
  ['secure', FLAG],
  ['httponly', FLAG],
  ['partitioned', FLAG],
]);

/** The cookie that `FetchHTTP2` takes from a Set-Cookie header, if it takes one. */
export function readCookie(header: string, now: number): Cookie | undefined {
  if (header.length > MAX_SET_COOKIE_LENGTH) return undefined;
  const [[name, value], ...rest] = header.split(';').map(splitPair) as [Pair, ...Pair[]];
  if (name === '' || value === undefined) return undefined;
  const attributes = new Map(rest.map(([key, text = '']) => [key.toLowerCase(), text]));
  if ([...attributes].some(([key, text]) => ATTRIBUTE_FORMS.get(key)?.test(text) === false)) return undefined;

  // Heritrix quirks: a cookie without a Domain is never sent again, and any site may name any domain.
  const domain = attributes.get('domain')?.replace(/^\./, '').toLowerCase();
  if (!domain) return undefined;
  const cookie: Cookie = { name, value, domain, path: attributes.get('path') || '/' };
  if (attributes.has('secure')) cookie.isSecure = true;
  if (attributes.has('expires')) {
    cookie.expires = cookieDate(attributes.get('expires')!);
    if (cookie.expires === undefined) return undefined;
  }
  const seconds = Number(attributes.get('max-age'));
  if (seconds >= 0) cookie.expires = now + seconds * 1000;
  return cookie;
}

type Pair = [name: string, value: string | undefined];

function splitPair(text: string): Pair {
  const equals = text.indexOf('=');
  if (equals < 0) return [text.trim(), undefined];
  const value = text.slice(equals + 1).trim();
  return [text.slice(0, equals).trim(), value.replace(/^"([^"]*)"?$/, '$1').trim()];
}
