// Classes of characters as Java has them. JavaScript's `\s` and `.` take other sets.
import { JAVA_WHITESPACE } from '../../java/index.js';

/** What a dot in a Java pattern does not match. */
export const LINE_END = /[\n\r\x85\u2028\u2029]/;

/** Java's `\s`. */
export function isSpace(code: number): boolean {
  return code === 0x20 || (code <= 0x0d && code >= 0x09);
}

const UNICODE_SPACE = new RegExp(`[${JAVA_WHITESPACE}]`);

export function isUnicodeSpace(character: string): boolean {
  return UNICODE_SPACE.test(character);
}

export function isQuote(code: number): boolean {
  return code === 0x22 || code === 0x27;
}

/** `\w`. */
export function isWordCharacter(code: number): boolean {
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39) || code === 0x5f;
}

export function skipSpace(text: string, from: number, end: number): number {
  let at = from;
  while (at < end && isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** Whether `word`, which is in lower case, stands at `start` in any ASCII case. */
export function hasWordAt(text: string, start: number, word: string): boolean {
  if (start + word.length > text.length) return false;
  for (let i = 0; i < word.length; i++) {
    const code = text.charCodeAt(start + i);
    if ((code >= 0x41 && code <= 0x5a ? code | 0x20 : code) !== word.charCodeAt(i)) return false;
  }
  return true;
}

/** `String.split`, which drops the empty pieces at the end. */
export function javaSplit(text: string, separator: string | RegExp): string[] {
  const pieces = text.split(separator);
  while (text !== '' && pieces.at(-1) === '') pieces.pop();
  return pieces;
}

/** `String.equalsIgnoreCase` with a lower-case ASCII word. Four other letters have an ASCII letter as a case. */
export function equalsIgnoringCase(text: string | undefined, word: string): boolean {
  return text?.length === word.length && text.replace(/[İı]/g, 'i').replaceAll('ſ', 's').toLowerCase() === word;
}
