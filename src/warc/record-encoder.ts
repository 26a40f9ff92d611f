import { gzipSync } from 'node:zlib';
import { GzipMemberMaker } from './gzip-member-maker.js';
import { gzipPieces } from './gzip-pieces.js';
import { recordHead } from './record-head.js';
import { blockLength, type WarcRecord } from './warc-record.js';

const END = Buffer.from('\r\n\r\n');

/** Turns records into the bytes of a WARC file: plain, or one gzip member each. */
export class RecordEncoder {
  /** Above this block length, use `encodeInPieces`. */
  static readonly MEMORY_BYTES = 1024 * 1024;

  #madeGzip: GzipMemberMaker | undefined;

  /** Without a level, records are not compressed. */
  constructor(
    readonly level: number | undefined,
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

  /** Encodes in constant memory. `sizes` gets that of each record. */
  async *encodeInPieces(records: readonly WarcRecord[], sizes: number[] = []): AsyncGenerator<Uint8Array> {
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
    return this.#gzip?.stream(plain) ?? gzipPieces(plain, this.level);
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
