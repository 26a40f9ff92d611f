/** The file is not a Word document, or a broken one. */
export class DocError extends Error {
  override name = 'java.io.IOException';
}

const SIGNATURE = 'd0cf11e0a1b11ae1';
const SECTOR = 512;
const SMALL_SECTOR = 64;
const SMALLEST_LARGE_STREAM = 4096;
const ENTRY = 128;

/** Microsoft's container of named streams, in the version with sectors of 512 bytes. */
export class CompoundFile {
  readonly #sectors: Buffer;
  readonly #links: Buffer;
  readonly #directory: Buffer;

  /** @throws DocError, RangeError */
  constructor(private readonly bytes: Buffer) {
    if (bytes.toString('hex', 0, 8) !== SIGNATURE) throw new DocError('not a Word document');
    this.#sectors = bytes.subarray(SECTOR);
    this.#links = this.#readLinks();
    this.#directory = this.#chain(bytes.readInt32LE(0x30));
  }

  /** A stream at the top level. */
  stream(name: string): { bytes: Buffer; isSmall: boolean } {
    const entry = this.#find(name);
    const [start, size] = [entry.readInt32LE(0x74), entry.readUInt32LE(0x78)];
    if (size >= SMALLEST_LARGE_STREAM) return { bytes: this.#chain(start), isSmall: false };
    const sectors = this.#chain(this.#directory.readInt32LE(0x74));
    return { bytes: follow(sectors, SMALL_SECTOR, this.#chain(this.bytes.readInt32LE(0x3c)), start), isSmall: true };
  }

  #find(name: string): Buffer {
    const wanted = Buffer.from(`${name}\0`, 'utf16le');
    const siblings = new Set([this.#directory.readInt32LE(0x4c)]);
    for (const index of siblings) {
      if (index < 0) continue;
      const entry = this.#directory.subarray(index * ENTRY, (index + 1) * ENTRY);
      if (wanted.equals(entry.subarray(0, wanted.length))) return entry;
      siblings.add(entry.readInt32LE(0x44)).add(entry.readInt32LE(0x48));
    }
    throw new DocError(`the Word document has no ${name} stream`);
  }

  #chain(start: number): Buffer {
    return follow(this.#sectors, SECTOR, this.#links, start);
  }

  /** The table of each sector's successor. Its own sectors are listed in the header, and then in further lists. */
  #readLinks(): Buffer {
    const needed = Math.ceil(this.#sectors.length / SECTOR / (SECTOR / 4));
    const sector = (index: number): Buffer => this.#sectors.subarray(index * SECTOR, (index + 1) * SECTOR);
    const parts: Buffer[] = [];
    let [list, next] = [this.bytes.subarray(0x4c, SECTOR), this.bytes.readInt32LE(0x44)];
    for (let at = 0; parts.length < needed; at += 4) {
      if (at === list.length) {
        if (next < 0) break;
        [list, next, at] = [sector(next).subarray(0, -4), sector(next).readInt32LE(SECTOR - 4), 0];
      }
      const index = list.readInt32LE(at);
      if (index < 0) break;
      parts.push(sector(index));
    }
    return Buffer.concat(parts);
  }
}

function follow(sectors: Buffer, size: number, links: Buffer, start: number): Buffer {
  const parts: Buffer[] = [];
  for (let at = start; at >= 0 && at * size < sectors.length; at = links.readInt32LE(at * 4)) {
    if (parts.length * size > sectors.length) throw new DocError('the sectors of the Word document form a loop');
    parts.push(sectors.subarray(at * size, (at + 1) * size));
  }
  return Buffer.concat(parts);
}
