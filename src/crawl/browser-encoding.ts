import { isUtf8 } from 'node:buffer';
import { findCharset } from '../java/index.js';
import { iconv } from '../libraries/index.js';

/** Browsers read these as the vendors' supersets, and pages rely on that. */
const SUPERSETS: Record<string, string> = { gbk: 'gb18030', 'euc-kr': 'cp949', big5: 'big5hkscs' };
/** Java's nearest charsets to those of browsers that the library does not know. */
const JAVA_NAMES: Record<string, string> = { 'iso-2022-jp': 'x-windows-iso2022jp', 'x-mac-cyrillic': 'x-MacUkraine' };
/** Between two characters of ISO-2022-JP that were encoded one by one. Browsers take it for an error. */
const NEEDLESS_SHIFTS = '%1B%28%42%1B%24%42';
const MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
const CHARSET = /charset\s*=\s*["']?\s*([\w:.-]+)/i;
const SEARCHED_BYTES = 64 * 1024;

/** The Encoding Standard's name for a label, or for one of Java's. */
export function encodingOf(label: string | undefined): string | undefined {
  if (label === undefined) return undefined;
  for (const name of [label, /^(cp|ms)949$/i.test(label) ? 'euc-kr' : findCharset(label)?.name]) {
    try {
      if (name) return new TextDecoder(name).encoding;
    } catch {
      // It is no label of the standard.
    }
  }
  return undefined;
}

/** Chooses as a browser does: byte order mark, header, a declaration within. Then UTF-8 if it fits, or `fallback`. */
export function chooseEncoding(bytes: Buffer, contentType: string, fallback: string): string {
  const start = bytes.toString('hex', 0, 3);
  return (
    Object.entries(MARKS).find(([mark]) => start.startsWith(mark))?.[1] ??
    encodingOf(CHARSET.exec(contentType)?.[1]) ??
    declaredIn(bytes.toString('latin1', 0, SEARCHED_BYTES), contentType) ??
    (isUtf8(bytes) ? 'utf-8' : fallback)
  );
}

export function decodeAsBrowser(bytes: Buffer, encoding: string): string {
  const codec = SUPERSETS[encoding] ?? encoding;
  const isNative = encoding === 'utf-8' || !iconv().encodingExists(codec);
  return isNative ? new TextDecoder(encoding).decode(bytes) : iconv().decode(bytes, codec);
}

/** A browser sends a link's query in the page's encoding, and a search on a GBK site needs that. */
export function withEncodedQuery(link: string, encoding: string): string {
  const encode = encoding.startsWith('utf-') ? undefined : encoderOf(encoding);
  if (encode === undefined) return link;
  const escape = (character: string): string => {
    const bytes = encode(character).toString('hex').toUpperCase();
    // What the charset lacks is sent as a character reference, where the library gives question marks.
    return /^(3F)+$/.test(bytes) ? `%26%23${character.codePointAt(0)}%3B` : bytes.replace(/../g, '%$&');
  };
  const escapeAll = (run: string): string => Array.from(run, escape).join('').replaceAll(NEEDLESS_SHIFTS, '');
  return link.replace(/\?[^#]*/, (query) => query.replace(/[^\0-\x7f]+/g, escapeAll));
}

function encoderOf(encoding: string): ((text: string) => Buffer) | undefined {
  if (iconv().encodingExists(encoding)) return (text) => iconv().encode(text, encoding);
  const charset = findCharset(JAVA_NAMES[encoding] ?? encoding);
  return charset && ((text) => charset.encode(text));
}

function declaredIn(head: string, contentType: string): string | undefined {
  if (/css|script|json/i.test(contentType)) return encodingOf(/^@charset "([\w:.-]+)";/.exec(head)?.[1]);
  const tags = head.replace(/<!--[^]*?(?:-->|$)/g, '').match(/<meta[\s/][^<>]*/gi) ?? [];
  const labels = tags.map((tag) => (/\bname\s*=/i.test(tag) ? undefined : CHARSET.exec(tag)?.[1]));
  labels.push(/^<\?xml[^>]*encoding\s*=\s*["']([\w:.-]+)/.exec(head)?.[1]);
  const encoding = labels.map(encodingOf).find(Boolean);
  // Whatever could be read as ASCII is not UTF-16.
  return encoding?.startsWith('utf-16') ? 'utf-8' : encoding;
}
