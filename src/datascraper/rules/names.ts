const START = String.raw`A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd`;
const XML_NAME = new RegExp(String.raw`^[${START}][\u0300-\u036f${START}.0-9\xb7\u203f\u2040-]*$`);
const LONGEST_THEME_BYTES = 200;

/** The children of `<extraction>` that are no buckets. */
export const HEAD_ELEMENTS = 'clueid fullpath realpath theme precedence middle createdate baseURI'.split(' ');

// Each of these says what is wrong with a name, if anything.

export function fieldNameFault(name: string): string | undefined {
  if (XML_NAME.test(name)) return undefined;
  return `${JSON.stringify(name)} cannot name an XML element: use letters, digits, "_", "-" and ".", and start with a letter`;
}

export function bucketNameFault(name: string): string | undefined {
  return HEAD_ELEMENTS.includes(name)
    ? `"${name}" cannot name a bucket: result files use it already`
    : fieldNameFault(name);
}

export function themeNameFault(name: string): string | undefined {
  if (Buffer.byteLength(name) > LONGEST_THEME_BYTES)
    return `a theme's name may have ${LONGEST_THEME_BYTES} bytes at most`;
  if (/^[^\s.]/.test(name) && !/[\p{Cc}\p{Cs}/\\:*?"<>|]|[\s.]$/u.test(name)) return undefined;
  return `${JSON.stringify(name)} cannot name a theme, since it must also name a folder`;
}
