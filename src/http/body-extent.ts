import { ChunkReader } from './chunk-reader.js';
import type { ResponseHead } from './response-head.js';

/** Decides where a reply ends. Positions count from the first byte of the reply. */
export class BodyExtent {
  /** Infinity while only the end of the connection, or the last chunk, can tell. */
  end = Infinity;
  /** Where the server's own framing ends it, if the connection is to be used again. */
  #framedEnd = -1;
  #chunks: ChunkReader | undefined = undefined;

  /** `buffered` is how far Heritrix would have read to see the head. */
  constructor(head: ResponseHead, bodyStart: number, headEnd: number, buffered: number, wantsReuse: boolean) {
    const length = head.contentLength;
    const isCoded = head.headers.has('transfer-encoding');
    const isEmpty = !head.mayHaveBody || (length === 0 && !isCoded);
    // Heritrix quirk: what came with the head is kept even past the length, and the length counts even beside chunks.
    if (isEmpty) this.end = buffered;
    else if (length > 0) this.end = Math.max(buffered, bodyStart + length);

    if (!wantsReuse || !head.keepsAlive) return;
    if (isEmpty) this.#framedEnd = headEnd;
    else if (length > 0 && !isCoded) this.#framedEnd = headEnd + length;
    else if (head.isChunked) this.#chunks = new ChunkReader();
  }

  /** Takes the next bytes after the head. */
  follow(bytes: Buffer, position: number): void {
    if (this.#chunks === undefined) return;
    const used = this.#chunks.read(bytes);
    if (!this.#chunks.isDone) return;
    this.#chunks = undefined;
    this.#framedEnd = position + used;
    this.end = Math.min(this.end, position + bytes.length);
  }

  /** Whether the connection stands exactly between two replies after so many bytes. */
  isCleanAt(received: number): boolean {
    return received === this.#framedEnd;
  }
}
