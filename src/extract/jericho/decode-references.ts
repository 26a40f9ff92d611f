import table from '../text/html4-entities.json' with { type: 'json' };

const NAMED = new Map<string, number>([...Object.entries(table.entities), ['apos', 0x27]]);
const REFERENCE = /&(?:#(\d+)|#[xX]([\da-fA-F]+)|([a-zA-Z]+))(;?)/g;
const NO_BREAK_SPACE = 0xa0;

/** As old browsers did: references by number and those of Latin-1 need no semicolon, so `&copy=1` is one. */
export function decodeReferences(text: string, isInAttribute: boolean): string {
  return text.replace(REFERENCE, (reference, decimal?: string, hex?: string, name?: string, semicolon?: string) => {
    const code = name !== undefined ? NAMED.get(name) : hex !== undefined ? parseInt(hex, 16) : Number(decimal);
    if (code === undefined || code > 0x10ffff) return reference;
    if (!semicolon && (name !== undefined ? code > 0xff : hex !== undefined && !isInAttribute)) return reference;
    // Heritrix quirk: only the low 16 bits of a code point are kept.
    return code === NO_BREAK_SPACE ? ' ' : String.fromCharCode(code);
  });
}
