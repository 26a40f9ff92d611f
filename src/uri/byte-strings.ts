const NON_ASCII = /[^\0-\x7f]/;

/** The text in UTF-8, with one character for each byte. */
export function asBytes(text: string): string {
  return NON_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
}
