import type { Charset } from './charset.js';
import { iconv } from '../libraries/index.js';

/** UTF-16 and UTF-32, by any of Java's names. Without a mark or a named order they are big-endian: Java never guesses. */
export function wideUnicodeCharset(name: string): Charset {
  const width = name.includes('32') ? 4 : 2;
  const namedOrder = name.includes('LE') ? 'le' : 'be';
  const writesMark = name === 'UTF-16' || name.endsWith('-BOM');
  const marks = width === 2 ? { be: 'feff', le: 'fffe' } : { be: '0000feff', le: 'fffe0000' };
  const detects = /^UTF-\d+$/.test(name) || name === 'x-UTF-16LE-BOM';
  return {
    name,
    asciiCompatible: false,
    decode(bytes) {
      const start = bytes.toString('hex', 0, width);
      const order = !detects ? namedOrder : start === marks.le ? 'le' : start === marks.be ? 'be' : namedOrder;
      const whole = bytes.subarray(0, bytes.length - (bytes.length % width));
      const text = iconv().decode(whole, `utf-${width * 8}${order}`, { stripBOM: detects || width === 4 });
      // A high surrogate without its partner takes the next unit with it.
      return (whole.length < bytes.length ? `${text}\ufffd` : text).replace(
        /[\ud800-\udbff][^]?|[\udc00-\udfff]/g,
        (units) => (units.codePointAt(0)! > 0xffff ? units : '\ufffd'),
      );
    },
    encode(text) {
      const addBOM = writesMark && text !== '';
      return iconv().encode(text.replace(/\p{Cs}/gu, '\ufffd'), `utf-${width * 8}${namedOrder}`, { addBOM });
    },
  };
}
