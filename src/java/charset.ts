import { isUtf8 } from 'node:buffer';

export interface Charset {
  /** Java's canonical name. */
  readonly name: string;
  /** Whether every byte below 0x80 always stands for that ASCII character. */
  readonly asciiCompatible: boolean;
  /** Malformed input becomes U+FFFD. */
  decode(bytes: Buffer): string;
  /** A character that the charset lacks becomes `?`. */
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
  decode: (bytes) => (isUtf8(bytes) ? bytes : withoutSurrogates(bytes)).toString('utf8'),
  encode: (text) => Buffer.from(text.replace(/\p{Cs}/gu, '?'), 'utf8'),
};

/** Java counts an encoded surrogate as one fault, where Node counts each of its bytes. */
function withoutSurrogates(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\xed[\xa0-\xbf][\x80-\xbf]?/g, '\xff'), 'latin1');
}
