// Heritrix does not parse scripts. Every quote opens a string that runs to the next quote, if that is of the same kind,
// so the code between two literals is a string too. Quotes may be escaped, or be spelled `u0022` and `u0027`.
import { MAX_URI_LENGTH } from '../../uri/index.js';
import { CodePoints } from '../text/code-points.js';

const MAX_BACKSLASHES = 8;
const SPELLED_QUOTE = /u002[27]/g;
const SPELLED_LENGTH = 'u0022'.length;

const QUOTE = 1;
const DOT_OR_SLASH = 2;
const ANGLE_BRACKET = 4;
const DIGIT_ZERO = 8;
const CLASSES = new Uint8Array(0x10000);
for (const [characters, flag] of Object.entries({
  '"\'': QUOTE,
  './': DOT_OR_SLASH,
  '<>': ANGLE_BRACKET,
  0: DIGIT_ZERO,
})) {
  for (const character of characters) CLASSES[character.charCodeAt(0)] = flag;
}

/** Calls `found` for each string that has a dot or slash and no angle bracket. */
export function scanQuoted(code: string, found: (text: string) => void): void {
  const codePoints = new CodePoints(code);
  const { length } = code;
  for (let start = 0; start < length;) {
    let seen = 0;
    let end = start;
    for (; end < length; end++) {
      const flag = CLASSES[code.charCodeAt(end)]!;
      if (flag === QUOTE) break;
      seen |= flag;
    }
    if (seen & DOT_OR_SLASH) {
      if (!(seen & ANGLE_BRACKET) && start > 0 && end < length && code[start - 1] === code[end]) {
        const textEnd = end - Math.min(backslashesBefore(code, start - 1), backslashesBefore(code, end));
        if (codePoints.atMost(MAX_URI_LENGTH, start, textEnd)) found(code.slice(start, textEnd));
      }
      if (seen & DIGIT_ZERO) scanSpelled(code.slice(start, end), found);
    }
    start = end + 1;
  }
}

function backslashesBefore(code: string, position: number): number {
  let count = 0;
  while (count < MAX_BACKSLASHES && count < position && code.charCodeAt(position - count - 1) === 0x5c) count++;
  return count;
}

/** Within a stretch that has no real quotes, a spelled quote runs to the last one like it that is within reach. */
function scanSpelled(code: string, found: (text: string) => void): void {
  if (!code.includes('u002')) return;
  const codePoints = new CodePoints(code);
  const quotes = Array.from(code.matchAll(SPELLED_QUOTE), ({ index }) => index);
  // For each kind of quote and number of backslashes: the next quote to look at, and where the last fitting one begins.
  const reaches = new Map<string, { next: number; last: number }>();
  for (const opener of quotes) {
    const start = opener + SPELLED_LENGTH;
    const kind = code[start - 1]!;
    for (let backslashes = backslashesBefore(code, opener); backslashes >= 0; backslashes--) {
      let reach = reaches.get(kind + backslashes);
      if (reach === undefined) reaches.set(kind + backslashes, (reach = { next: 0, last: -1 }));
      for (; reach.next < quotes.length; reach.next++) {
        const closer = quotes[reach.next]!;
        if (!codePoints.atMost(MAX_URI_LENGTH, start, closer - backslashes)) break;
        const fits = code[closer + SPELLED_LENGTH - 1] === kind && backslashesBefore(code, closer) >= backslashes;
        if (fits) reach.last = closer - backslashes;
      }
      if (reach.last < start) continue;
      const text = code.slice(start, reach.last);
      if (!text.includes('<') && !text.includes('>') && (text.includes('.') || text.includes('/'))) found(text);
      break;
    }
  }
}
