import { deflateSync } from 'node:zlib';
import { ChunkReader, gunzip, HttpError } from '../http/index.js';
import { UTF8, type Charset } from '../java/index.js';
import type { Spool } from './spool.js';
import type { Failure } from './visit.js';

/** The most content that is searched for links, after decompression. All of it is archived regardless. */
export const MAX_CONTENT_BYTES = 32 * 1024 * 1024;

/** The values of Content-Encoding that Heritrix knows. */
export const CONTENT_ENCODINGS: ReadonlySet<string> = new Set(['gzip', 'x-gzip', 'deflate', 'identity', 'none']);

/** The exact bytes of one exchange, and the content that they carry. The engine discards it after the visit. */
export class Recording {
  request: Buffer = Buffer.alloc(0);
  /** Where the body begins in `response`. */
  bodyStart = 0;
  chunked = false;
  /** In lower case, if it is one that Heritrix knows. */
  contentEncoding: string | undefined = undefined;
  /** For reading the content as text. An extractor may change it. */
  charset: Charset = UTF8;
  /** True once `content` has left something out. */
  contentCut = false;
  /** Set once `content` has met broken chunks or a broken gzip stream. As in Heritrix, there is then no content. */
  contentFailure: Failure | undefined = undefined;
  #content: Buffer | undefined = undefined;
  #text: { charset: Charset; text: string } | undefined = undefined;

  constructor(readonly response: Spool) {}

  /** The body without chunking and compression, up to `MAX_CONTENT_BYTES`. */
  content(): Buffer {
    if (this.#content !== undefined) return this.#content;
    this.contentCut = this.response.size - this.bodyStart > MAX_CONTENT_BYTES;
    const body = this.response.read(this.bodyStart, this.bodyStart + MAX_CONTENT_BYTES);
    return (this.#content = this.#decoded(this.chunked ? this.#unchunked(body) : body));
  }

  text(): string {
    if (this.#text?.charset !== this.charset) {
      this.#text = { charset: this.charset, text: this.charset.decode(this.content()) };
    }
    return this.#text.text;
  }

  /** Frees the decoded copies while the visit waits. They are made again on demand. */
  forgetContent(): void {
    this.#content = this.#text = undefined;
  }

  #unchunked(body: Buffer): Buffer {
    const reader = new ChunkReader();
    const entity = Buffer.allocUnsafe(body.length);
    let length = 0;
    reader.read(body, (start, end) => (length += body.copy(entity, length, start, end)));
    if (reader.mayEndHere || (this.contentCut && reader.fault === undefined)) return entity.subarray(0, length);
    return this.#failed('java.io.IOException', reader.fault ?? 'chunked stream ended unexpectedly');
  }

  #decoded(entity: Buffer): Buffer {
    if (this.contentEncoding === undefined || this.contentFailure !== undefined) return entity;
    // Heritrix quirk: it compresses a deflated body once more, so no links are found in it.
    if (this.contentEncoding === 'deflate') return deflateSync(entity.subarray(0, 64 * 1024));
    return this.contentEncoding.endsWith('gzip') ? this.#gunzipped(entity) : entity;
  }

  #gunzipped(entity: Buffer): Buffer {
    try {
      const { content, isCut } = gunzip(entity, MAX_CONTENT_BYTES, this.contentCut);
      this.contentCut = isCut;
      return content;
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      return this.#failed(error.name, error.message);
    }
  }

  #failed(name: string, message: string): Buffer {
    this.contentFailure = { name, message };
    return Buffer.alloc(0);
  }
}
