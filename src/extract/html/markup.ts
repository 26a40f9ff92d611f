import { isAscii } from 'node:buffer';
import type { Recording } from '../../crawl/index.js';
import { LATIN1, type Charset } from '../../java/index.js';

const NON_ASCII = /[\x80-\xff]/;

/** A page to scan. Where the charset allows, `text` has one character for each byte, and only its parts are decoded. */
export class Markup {
  /** With a charset, `text` is undecoded. */
  constructor(
    readonly text: string,
    readonly charset: Charset | undefined = undefined,
  ) {}

  static of(recording: Recording): Markup {
    const { charset } = recording;
    if (!charset.asciiCompatible) return new Markup(recording.text());
    const bytes = recording.content();
    return new Markup(bytes.toString('latin1'), charset === LATIN1 || isAscii(bytes) ? undefined : charset);
  }

  decode(start: number, end: number): string {
    const part = this.text.slice(start, end);
    return this.charset !== undefined && NON_ASCII.test(part) ? this.charset.decode(Buffer.from(part, 'latin1')) : part;
  }
}
