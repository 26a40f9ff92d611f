import { UTF8, type Charset } from '../java/index.js';
import type { Spool } from './spool.js';

/** The most content that is searched for links, after decompression. All of it is archived regardless. */
export const MAX_CONTENT_BYTES = 32 * 1024 * 1024;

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
  #content: Buffer | undefined = undefined;
  #text: { charset: Charset; text: string } | undefined = undefined;

  constructor(readonly response: Spool) {}

  /** The body without chunking and compression, up to `MAX_CONTENT_BYTES`. */
  content(): Buffer {
    return (this.#content ??= this.response.read(this.bodyStart, this.bodyStart + MAX_CONTENT_BYTES));
  }

  text(): string {
    if (this.#text?.charset !== this.charset) {
      this.#text = { charset: this.charset, text: this.charset.decode(this.content()) };
    }
    return this.#text.text;
  }
}
