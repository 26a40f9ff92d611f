import type { Charset } from './charset.js';
import { iconv } from '../libraries/index.js';

/** ISO-2022-JP and its variants, which iconv-lite lacks. Its pairs are those of EUC-JP without their high bits. */
export function iso2022JpCharset(name: string): Charset {
  return {
    name,
    asciiCompatible: false,
    decode: (bytes) => new TextDecoder('iso-2022-jp').decode(bytes),
    encode(text) {
      const euc = iconv().encode(text, 'eucjp').toString('latin1');
      const shifted = euc.replace(/\x8f..|\x8e.|((?:[\xa1-\xfe]{2})+)/g, (_, pairs?: string) =>
        pairs ? `\x1b$B${Buffer.from(pairs, 'latin1').toString('ascii')}\x1b(B` : '?',
      );
      return Buffer.from(shifted, 'latin1');
    },
  };
}
