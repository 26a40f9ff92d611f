/** The characters that XML 1.0 cannot hold, even as references. */
export const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** For the content of an element. In an attribute, its quote needs escaping too. */
export const escapeXml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Writes every character beyond ASCII as a numeric reference. */
export const asAscii = (text: string): string => text.replace(/[^\0-\x7f]/gu, (wide) => `&#${wide.codePointAt(0)};`);
