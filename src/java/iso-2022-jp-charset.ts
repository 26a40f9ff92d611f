import type { Charset } from './charset.js';

/** The characters by byte, or for a set of pairs by row and cell. */
type CharacterSet = string;

const ESCAPE = 0x1b;
const SHIFT_OUT = 0x0e;
const SHIFT_IN = 0x0f;
const NONE = 0xfffd;
const FIRST_CELL = 0x21;
const CELLS = 94;

const ASCII = String.fromCharCode(...Array(0x80).keys());
const ROMAN = ASCII.replace('\\', '¥').replace('~', '‾');
const KATAKANA = ASCII.replace(/[^]/g, (byte) => String.fromCharCode(byte < '`' ? byte.charCodeAt(0) + 0xff40 : NONE));
const WITH_JIS_X_0212 = /^(ISO-2022-JP-2|x-windows-5022\d)$/;

/** ISO-2022-JP and its variants, which iconv-lite lacks. Its pairs are those of EUC-JP without their high bits. */
export function iso2022JpCharset(name: string, eucJp: Charset): Charset {
  const pairs = pairsOf(eucJp, []);
  const sets = new Map(Object.entries({ '(B': ASCII, '(J': ROMAN, '(I': KATAKANA, '$@': pairs, $B: pairs }));
  if (WITH_JIS_X_0212.test(name)) sets.set('$(D', pairsOf(eucJp, [0x8f]));
  return {
    name,
    asciiCompatible: false,
    decode: (bytes) => decode(bytes, sets),
    encode(text) {
      const euc = eucJp.encode(text).toString('latin1');
      const shifted = euc.replace(/\x8f..|\x8e.|((?:[\xa1-\xfe]{2})+)/g, (_, pairs?: string) =>
        pairs ? `\x1b$B${Buffer.from(pairs, 'latin1').toString('ascii')}\x1b(B` : '?',
      );
      return Buffer.from(shifted, 'latin1');
    },
  };
}

function pairsOf(eucJp: Charset, lead: number[]): CharacterSet {
  const cells = Array.from({ length: CELLS }, (_, cell) => 0x80 + FIRST_CELL + cell);
  return eucJp.decode(Buffer.from(cells.flatMap((row) => cells.flatMap((cell) => [...lead, row, cell]))));
}

/** `sets` is by the escape sequence that selects each. */
function decode(bytes: Buffer, sets: ReadonlyMap<string, CharacterSet>): string {
  const units = new Uint16Array(bytes.length);
  let length = 0;
  let set = ASCII;
  let beforeShift = ASCII;
  for (let i = 0; i < bytes.length;) {
    const byte = bytes[i++]!;
    if (byte === ESCAPE) {
      const [sequence] = (sets.has('$(D') ? /^(\$\(|[$(])?[^]?/ : /^[$(]?[^]?/).exec(
        bytes.toString('latin1', i, i + 3),
      )!;
      i += sequence.length;
      const selected = sets.get(sequence);
      if (selected) set = selected;
      else units[length++] = NONE;
    } else if (byte === SHIFT_OUT) [beforeShift, set] = [set, KATAKANA];
    else if (byte === SHIFT_IN) set = beforeShift;
    else if (byte >= 0x80) units[length++] = NONE;
    else if (set.length === ASCII.length) units[length++] = set.charCodeAt(byte);
    // Java's reader takes half a pair at the very end for ASCII.
    else units[length++] = i < bytes.length ? pairIn(set, byte - FIRST_CELL, bytes[i++]! - FIRST_CELL) : byte;
  }
  return Buffer.from(units.buffer, 0, length * 2).toString('utf16le');
}

function pairIn(set: CharacterSet, row: number, cell: number): number {
  return row >= 0 && row < CELLS && cell >= 0 && cell < CELLS ? set.charCodeAt(row * CELLS + cell) : NONE;
}
