import { isUtf8 } from 'node:buffer';
import { findCharset } from '../../java/index.js';

/** By a byte-order mark or the zero bytes among the first four, in hexadecimal. */
const WIDE_CHARSETS: readonly [RegExp, string][] = [
  [/^(?:0000feff|000000)/, 'UTF-32BE'],
  [/^(?:fffe0000|..000000)/, 'UTF-32LE'],
  [/^(?:feff|00)/, 'UTF-16BE'],
  [/^(?:fffe|..00)/, 'UTF-16LE'],
];

/** JSON names its own charset, whatever the server says. Broken UTF-8 ends the text. */
export function decodeJson(bytes: Buffer): string {
  const start = bytes.toString('hex', 0, 4);
  const wide = WIDE_CHARSETS.find(([sign]) => sign.test(start));
  const text = wide === undefined ? soundUtf8(bytes) : findCharset(wide[1])!.decode(bytes);
  return text.startsWith('\ufeff') ? text.slice(1) : text;
}

/** Jackson checks no more than the shape of a sequence. */
const MISSHAPEN =
  /[\xf8-\xff]|[\xc0-\xdf](?![\x80-\xbf])|[\xe0-\xef](?![\x80-\xbf]{2})|[\xf0-\xf7](?![\x80-\xbf]{3})|(?<![\xc0-\xf7]|[\xe0-\xf7][^]|[\xf0-\xf7][^]{2})[\x80-\xbf]/;

function soundUtf8(bytes: Buffer): string {
  const fault = isUtf8(bytes) ? -1 : bytes.toString('latin1').search(MISSHAPEN);
  return bytes.toString('utf8', 0, fault < 0 ? bytes.length : fault);
}
