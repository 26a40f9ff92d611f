import { createRequire } from 'node:module';
import type Iconv from 'iconv-lite';

export interface Charset {
  /** Java's canonical name. */
  readonly name: string;
  /** Whether every byte below 0x80 always stands for that ASCII character. */
  readonly asciiCompatible: boolean;
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

export const LATIN1: Charset = {
  name: 'ISO-8859-1',
  asciiCompatible: true,
  decode: (bytes) => bytes.toString('latin1'),
  encode: (text) => Buffer.from(text.replace(/[^\0-\xff]/gu, '?'), 'latin1'),
};

export const UTF8: Charset = {
  name: 'UTF-8',
  asciiCompatible: true,
  decode: (bytes) => bytes.toString('utf8'),
  encode: (text) => Buffer.from(text.replace(/\p{Cs}/gu, '?'), 'utf8'),
};

export function findCharset(label: string): Charset | undefined {
  if (/^utf-?8$/i.test(label)) return UTF8;
  if (/^(iso-8859-1|latin1)$/i.test(label)) return LATIN1;
  const iconv = createRequire(import.meta.url)('iconv-lite') as typeof Iconv;
  if (!iconv.encodingExists(label)) return undefined;
  return {
    name: label,
    asciiCompatible: false,
    decode: (bytes) => iconv.decode(bytes, label),
    encode: (text) => iconv.encode(text, label),
  };
}
