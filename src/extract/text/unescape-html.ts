import table from './html4-entities.json' with { type: 'json' };

const NAMED = new Map<string, number>(Object.entries(table.entities));
const REFERENCE = /&(?:#(\d+)|#[xX]([\da-fA-F]+)|(\w{2,8}));/g;
const XML_REFERENCE = /&(?:#(\d+)|#[xX]([\da-fA-F]+)|(amp|apos|gt|lt|quot));/g;
const MAX_CODE_POINT = 0x10ffff;
const MAX_JAVA_INT = 0x7fffffff;

/** Replaces the character references of HTML 4. Each needs its semicolon, and `&apos;` is not among them. */
export function unescapeHtml(text: string): string {
  return text.includes('&') ? text.replace(REFERENCE, characterOf) : text;
}

/** Replaces the five named references of XML, and those by number. */
export function unescapeXml(text: string): string {
  return text.replace(XML_REFERENCE, (reference, decimal?: string, hex?: string, name?: string) =>
    name === 'apos' ? "'" : characterOf(reference, decimal, hex, name),
  );
}

function characterOf(reference: string, decimal?: string, hex?: string, name?: string): string {
  const code = name !== undefined ? NAMED.get(name) : hex !== undefined ? parseInt(hex, 16) : Number(decimal);
  if (code === undefined || code > MAX_JAVA_INT) return reference;
  if (code <= MAX_CODE_POINT) return String.fromCodePoint(code);
  // Heritrix quirk: such a reference fails the whole URI.
  const error = new RangeError(`Not a valid Unicode code point: 0x${code.toString(16).toUpperCase()}`);
  throw Object.assign(error, { name: 'java.lang.IllegalArgumentException' });
}
