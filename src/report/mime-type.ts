import { asColumn } from './escape-text.js';

const END_OF_TYPE = /[ \t-\r;,]|$/;
const JAVA_LINE_END = /[\n\r\x85\u2028\u2029]/;
const MAX_LENGTH = 1024;

/** A Content-Type without its parameters, as one column. */
export function mimeTypeOf(contentType: string): string {
  const end = contentType.search(END_OF_TYPE);
  // Heritrix quirk: a line end among the parameters, such as the byte 0x85 of a UTF-8 name, voids the type.
  if (end === 0 || JAVA_LINE_END.test(contentType.slice(end))) return 'no-type';
  return asColumn(contentType.slice(0, Math.min(end, MAX_LENGTH)));
}
