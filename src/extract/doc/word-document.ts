import { findCharset } from '../../java/index.js';
import { CompoundFile, DocError } from './compound-file.js';

const FLAGS = 0x0a;
const USES_SECOND_TABLE = 0x200;
const PIECE_TABLE_OFFSET = 0x1a2;
const [PROPERTIES, PIECES] = [1, 2];
const IS_NARROW = 1 << 30;

/** A file of Word 97 to 2003, whose text lies in pieces that a table lists. */
export class WordDocument {
  /** Whether one of its two streams lies in the container's small sectors. */
  readonly hasSmallStream: boolean;
  readonly #main: Buffer;
  readonly #pieces: Buffer;

  /** @throws DocError, RangeError */
  constructor(bytes: Buffer) {
    const file = new CompoundFile(bytes);
    const main = file.stream('WordDocument');
    const table = file.stream(main.bytes.readUInt16LE(FLAGS) & USES_SECOND_TABLE ? '1Table' : '0Table');
    let at = main.bytes.readUInt32LE(PIECE_TABLE_OFFSET);
    while (table.bytes[at] === PROPERTIES) at += 3 + table.bytes.readUInt16LE(at + 1);
    if (table.bytes[at] !== PIECES) throw new DocError('the Word document has no table of its text');
    this.#pieces = table.bytes.subarray(at + 5, at + 5 + table.bytes.readUInt32LE(at + 1));
    this.#main = main.bytes;
    this.hasSmallStream = main.isSmall || table.isSmall;
  }

  /** With the codes of its fields. It is never longer than the file, however the pieces overlap. */
  text(): string {
    const pieces = this.#pieces;
    const count = Math.floor((pieces.length - 4) / 12);
    let text = '';
    for (let i = 0; i < count && text.length < this.#main.length; i++) {
      const length = Math.max(0, pieces.readInt32LE(4 * i + 4) - pieces.readInt32LE(4 * i));
      const place = pieces.readUInt32LE(4 * (count + 1) + 8 * i + 2);
      const start = place & IS_NARROW ? (place & (IS_NARROW - 1)) >> 1 : place;
      if (place & IS_NARROW) text += findCharset('windows-1252')!.decode(this.#main.subarray(start, start + length));
      else text += this.#main.toString('utf16le', start, start + 2 * length);
    }
    return text;
  }
}
