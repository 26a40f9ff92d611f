import { isUtf8 } from 'node:buffer';
import { findCharset, UTF8 } from '../../java/index.js';
import { gunzipWithin } from '../inflate-within.js';
import { javaUrl } from './java-url.js';
import { readXmlSitemap } from './read-xml-sitemap.js';
import type { Listing } from './xml-formats.js';

const XML_START = /^(?:\xef\xbb\xbf)*[\t-\r ]*<(?:\?xml|\?XML|!--|urlset|sitemapindex|rss|feed|rdf)/;
const TEXT_START = /^(?:\xef\xbb\xbf)*[\t-\r ]*https?:\/\//;
const DECLARED_ENCODING = /^(?:\xef\xbb\xbf)?<\?xml[^>]*?encoding\s*=\s*["']([^"']*)/;
const SNIFFED_BYTES = 65_536;
const SNIFFED_INFLATED_BYTES = 45;
const MAX_LINES = 50_000;

/** Reads a sitemap in whatever format its first bytes show. Returns false if it is too large to be read whole. */
export function readSitemap(content: Buffer, listing: Listing): boolean {
  if (content[0] !== 0x1f || content[1] !== 0x8b) {
    const start = content.toString('latin1', 0, SNIFFED_BYTES);
    if (XML_START.test(start)) readXmlSitemap(decodeAsUtf8(content), listing);
    else if (TEXT_START.test(start)) readLines(decode(content), listing);
    return true;
  }
  const { content: bytes, isCut } = gunzipWithin(content);
  const start = bytes.toString('latin1', 0, SNIFFED_INFLATED_BYTES);
  if (XML_START.test(start)) readXmlSitemap(decodeAsDeclared(bytes), listing);
  else if (TEXT_START.test(start)) readLines(decode(bytes), listing);
  return !isCut;
}

function decode(bytes: Buffer): string {
  return UTF8.decode(withoutMark(bytes));
}

/** Heritrix quirk: an uncompressed sitemap is UTF-8 whatever it declares, so even a malformed name does no harm. */
function decodeAsUtf8(bytes: Buffer): string {
  const xml = decode(bytes).replace(/^[\t\n\v\r ]+/, '');
  return xml.replace(/^(<\?xml[^>]{0,200}?encoding\s{0,200}=\s{0,200}(["']))[^"'<>]*\2/, '$1UTF-8$2');
}

function withoutMark(bytes: Buffer): Buffer {
  return bytes.toString('hex', 0, 3) === 'efbbbf' ? bytes.subarray(3) : bytes;
}

function decodeAsDeclared(bytes: Buffer): string {
  const charset = findCharset(DECLARED_ENCODING.exec(bytes.toString('latin1', 0, 200))?.[1] ?? UTF8.name);
  if (charset?.name !== UTF8.name) return charset?.decode(withoutMark(bytes)) ?? '';
  const text = decode(bytes);
  return isUtf8(bytes) ? text : text.slice(0, text.indexOf('\ufffd'));
}

function readLines(text: string, listing: Listing): void {
  for (const line of text.split(/\r\n?|\n/, MAX_LINES)) {
    const page = javaUrl(line);
    if (page !== undefined && listing.covers(page)) listing.add(page, false);
  }
}
