import { createWriteStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip, gzipSync } from 'node:zlib';
import { GzipMemberMaker } from './gzip-member-maker.js';
import { recordHead } from './record-head.js';
import { blockLength, type WarcRecord } from './warc-record.js';

const END = Buffer.from('\r\n\r\n');
const STREAM_CHUNK_BYTES = 256 * 1024;

/** Turns records into the bytes of a WARC file: plain, or one gzip member each. */
export class RecordEncoder {
  /** Above this block length, use `encodeToFile`. */
  static readonly MEMORY_BYTES = 1024 * 1024;

  #madeGzip: GzipMemberMaker | undefined;

  /** Without a level, records are not compressed. */
  constructor(
    private readonly level: number | undefined,
    /** Hears the size of each record before compression. */
    private readonly countPlain: (bytes: number) => void = () => {},
  ) {}

  encode(record: WarcRecord, length = blockLength(record)): Buffer {
    const head = recordHead(record, length);
    const room = head.length * 3 + length + END.length;
    const gzip = this.#gzip;
    const workspace = gzip !== undefined && room <= gzip.input.length ? gzip.input : Buffer.allocUnsafe(room);
    let at = workspace.write(head);
    if (typeof record.block === 'string') {
      at += workspace.write(record.block, at);
    } else {
      for (const piece of piecesOf(record)) {
        workspace.set(piece, at);
        at += piece.length;
      }
    }
    workspace.set(END, at);
    at += END.length;
    this.countPlain(at);
    if (workspace === gzip?.input) return gzip.compress(at);
    const plain = workspace.subarray(0, at);
    return this.level === undefined ? plain : gzipSync(plain, { level: this.level });
  }

  /** Writes records to a new file in constant memory, and gives its size. `sizes` gets that of each record. */
  async encodeToFile(records: readonly WarcRecord[], path: string, sizes: number[] = []): Promise<number> {
    const file = createWriteStream(path);
    try {
      await pipeline(this.#inTurn(records, sizes), file);
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    }
    // If it has been removed meanwhile, its URI can still be fetched again.
    await stat(path);
    return file.bytesWritten;
  }

  async *#inTurn(records: readonly WarcRecord[], sizes: number[]): AsyncGenerator<Uint8Array> {
    for (const record of records) {
      let size = 0;
      for await (const piece of this.#compressed(this.#stream(record))) {
        size += piece.length;
        yield piece;
      }
      sizes.push(size);
    }
  }

  #compressed(plain: Iterable<Uint8Array>): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
    if (this.level === undefined) return plain;
    if (this.#gzip) return this.#gzip.stream(plain);
    const gzip = createGzip({ level: this.level, chunkSize: STREAM_CHUNK_BYTES });
    // A failure reaches whoever reads from it.
    pipeline(plain, gzip).catch(() => {});
    return gzip;
  }

  /** Undefined at the levels that are left to zlib. */
  get #gzip(): GzipMemberMaker | undefined {
    const { level = 0 } = this;
    return GzipMemberMaker.offers(level) ? (this.#madeGzip ??= new GzipMemberMaker(level)) : undefined;
  }

  *#stream(record: WarcRecord): Generator<Uint8Array> {
    const length = blockLength(record);
    const head = Buffer.from(recordHead(record, length));
    yield head;
    yield* piecesOf(record);
    yield END;
    this.countPlain(head.length + length + END.length);
  }
}

export function piecesOf({ block }: WarcRecord): Iterable<Uint8Array> {
  return typeof block === 'string' ? [Buffer.from(block)] : block instanceof Uint8Array ? [block] : block.pieces();
}
