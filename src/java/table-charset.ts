import type { Charset } from './charset.js';
import { iconv } from '../libraries/index.js';

export interface TableSpec {
  /** The iconv-lite codec that comes closest. */
  readonly codec: string;
  /** The most bytes in a character: 1 or 2. */
  readonly bytes: number;
  /** The least that either byte of a pair can be. */
  readonly lowestByte?: number;
  /** EUC-JP: the byte that starts three. There, any other high byte takes the next with it, whatever that is. */
  readonly tripleLead?: number;
  /** Characters from a hexadecimal code on. A range of codes counts up from its character, or has none (U+FFFD). */
  readonly except?: Readonly<Record<string, string | undefined>>;
}

const NONE = 0xfffd;

/**
 * A charset of one or two bytes a character, with Java's repertoire and its handling of malformed input. iconv-lite
 * follows browsers, for which EUC-KR, GB2312 and Shift_JIS mean larger sets.
 */
export class TableCharset implements Charset {
  readonly asciiCompatible: boolean;
  /** By code: a byte, or a pair read as a big-endian number. */
  private readonly characters: Uint16Array;
  private readonly leads = new Uint8Array(256);
  private codes: Uint16Array | undefined;

  constructor(
    readonly name: string,
    private readonly spec: TableSpec,
  ) {
    this.characters = buildTable(spec);
    let ascii = this.characters.subarray(0, 0x80).every((character, code) => character === code);
    for (let code = 0x8000; code < this.characters.length; code++) {
      if (this.characters[code] === NONE) continue;
      this.leads[code >> 8] = 1;
      if ((code & 0xff) < 0x80) ascii = false;
    }
    this.asciiCompatible = ascii && spec.tripleLead === undefined;
  }

  decode(bytes: Buffer): string {
    const { characters, leads } = this;
    const { tripleLead, codec } = this.spec;
    const units = new Uint16Array(bytes.length);
    let length = 0;
    for (let i = 0; i < bytes.length; i++) {
      const first = bytes[i]!;
      let character = characters[first]!;
      if (first === tripleLead) {
        const decoded = iconv().decode(bytes.subarray(i, i + 3), codec);
        character = decoded.length === 1 ? decoded.charCodeAt(0) : NONE;
        i += 2;
      } else if (tripleLead !== undefined && first >= 0x80) {
        character = characters[(first << 8) | (bytes[++i] ?? 0)]!;
      } else if (leads[first] && i + 1 < bytes.length) {
        const second = bytes[i + 1]!;
        character = characters[(first << 8) | second]!;
        // The second byte of a bad pair is read again if a character can start with it.
        if (character !== NONE || (!leads[second] && characters[second] === NONE)) i++;
      }
      units[length++] = character;
    }
    return Buffer.from(units.buffer, 0, length * 2).toString('utf16le');
  }

  encode(text: string): Buffer {
    const { tripleLead, codec } = this.spec;
    const codes = (this.codes ??= this.invert());
    const bytes = Buffer.allocUnsafe(text.length * 3);
    let length = 0;
    for (const character of text) {
      const code = codes[character.codePointAt(0)!] ?? 0x3f;
      if (code === 0x3f && tripleLead !== undefined) {
        length += iconv().encode(character, codec).copy(bytes, length);
        continue;
      }
      if (code > 0xff) bytes[length++] = code >> 8;
      bytes[length++] = code;
    }
    return bytes.subarray(0, length);
  }

  private invert(): Uint16Array {
    const codes = new Uint16Array(0x10000).fill(0x3f);
    for (let code = this.characters.length - 1; code >= 0; code--) codes[this.characters[code]!] = code;
    codes[NONE] = 0x3f;
    return codes;
  }
}

function buildTable({ codec, bytes, lowestByte = 0x40, except = {} }: TableSpec): Uint16Array {
  const table = new Uint16Array(256 ** bytes).fill(NONE);
  const decoder = iconv();
  for (let code = 0; code < 256; code++) table[code] = decoder.decode(Buffer.of(code), codec).charCodeAt(0);

  const pairs: number[] = [];
  for (let code = 0x8000; code < table.length; code++) {
    if (code >> 8 >= lowestByte && (code & 0xff) >= lowestByte) pairs.push(code);
  }
  const lines = decoder.decode(Buffer.from(pairs.flatMap((code) => [code >> 8, code, 0xa])), codec).split('\n');
  pairs.forEach((code, i) => {
    if (lines[i]!.length === 1) table[code] = lines[i]!.charCodeAt(0);
  });

  for (const [codes, characters = ''] of Object.entries(except)) {
    const [first = 0, last] = codes.split('-').map((hex) => parseInt(hex, 16));
    const start = characters.charCodeAt(0);
    for (let i = 0; i < (last ? last - first + 1 : characters.length); i++) {
      table[first + i] = !last ? characters.charCodeAt(i) : start === NONE ? NONE : start + i;
    }
  }
  return table;
}
