import { createHash } from 'node:crypto';
import { framingIn } from '../crawl/index.js';
import { ChunkReader } from '../http/index.js';

/** A digest of a body as a record holds it, whatever the record's header says, and however it was chunked. */
export class StoredContent {
  readonly #asSent = createHash('sha1');
  readonly #unchunked = createHash('sha1');
  #chunks: ChunkReader | undefined;

  take(piece: Buffer, headers: ReadonlyMap<string, string>): void {
    this.#asSent.update(piece);
    if (framingIn(headers) === 'chunked') this.#chunks ??= new ChunkReader();
    this.#chunks?.read(piece, (start, end) => this.#unchunked.update(piece.subarray(start, end)));
  }

  digest(): string {
    const isChunked = this.#chunks !== undefined && this.#chunks.fault === undefined;
    return (isChunked ? this.#unchunked : this.#asSent).digest('hex').slice(0, 16);
  }
}
