const ESCAPE = /\\(?:([0-3][0-7]{2}|[0-7]{1,2})|u+\+?([^]{0,4})|([bnftr\\])|)/g;
const CONTROLS: Record<string, string> = { b: '\b', n: '\n', f: '\f', t: '\t', r: '\r', '\\': '\\' };
const SIGNED_HEX = /^[-+\da-f][\da-f]{3}$/i;

/**
 * Undoes the escapes of a string literal by Java's rules, as Heritrix does: `\x2f` gives `x2f`.
 * One broken Unicode escape leaves the whole text as it is.
 */
export function unescapeScript(text: string): string {
  if (!text.includes('\\')) return text;
  let isBroken = false;
  const plain = text.replace(ESCAPE, (_escape, octal?: string, hex?: string, control?: string) => {
    if (octal !== undefined) return String.fromCharCode(parseInt(octal, 8));
    if (hex === undefined) return control === undefined ? '' : CONTROLS[control]!;
    isBroken ||= !SIGNED_HEX.test(hex);
    return String.fromCharCode(parseInt(hex, 16));
  });
  return isBroken ? text : plain;
}
