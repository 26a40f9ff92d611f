import { JAVA_WHITESPACE } from '../java/index.js';

const UNUSUAL = /[\0-\x1f\x7f-\x9f]/;
const FORBIDDEN = /[\0-\x08\x0e-\x1b\x7f-\x9f]/;
const BREAK_AND_SPACES = new RegExp(`[\\r\\n][${JAVA_WHITESPACE}]*`, 'g');

/** One entry of an `application/warc-fields` block. A line break in the value starts a continuation line. */
export function warcField(name: string, value: string): string {
  if (!UNUSUAL.test(value)) return `${name}: ${value}\r\n`;
  // As in Heritrix, a control character costs the whole entry.
  if (FORBIDDEN.test(value)) return '';
  const folded = value.replace(BREAK_AND_SPACES, (run) => '\r\n '.repeat(run.slice(1).split('\r').length));
  return `${name}: ${folded}\r\n`;
}
