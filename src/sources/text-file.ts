import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { createGunzip } from 'node:zlib';
import { SourceError } from './source-error.js';

const LONGEST_LINE = 1 << 20;
/** Deflate expands by 1,000 at most, so this bounds the text that is held at once. */
const PACKED_STEP = 16 * 1024;
const PLAIN_STEP = 128 * 1024;

export interface Line {
  text: string;
  number: number;
}

/** A text file of any size, plain or gzip, in UTF-8 or UTF-16, which a crash may have cut short. */
export class TextFile {
  /** These three are known once the file has been read. */
  isPacked = false;
  /** The gzip data ends early. */
  isTorn = false;
  /** The last line, if it had no line end and was left out for that. */
  partialLine: Line | undefined;

  /** Programs end every line of a log, so there a last line without an end is only a part. People often leave it off. */
  constructor(
    readonly path: string,
    private readonly writer: 'program' | 'person',
  ) {}

  get isCutShort(): boolean {
    return this.isTorn || this.partialLine !== undefined;
  }

  /** The lines, trimmed, in groups of a thousand or so. Blank lines and `#` comments are left out. */
  async *batches(): AsyncGenerator<Line[], void> {
    let decoder: TextDecoder | undefined;
    let pending = '';
    let number = 0;
    for await (const bytes of this.bytes()) {
      decoder ??= new TextDecoder(encodingOf(bytes));
      // A carriage return at the very end may be the first half of a line end.
      const texts = (pending + decoder.decode(bytes, { stream: true })).split(/\r*\n|\r(?!\r?$)/);
      pending = texts.pop()!;
      yield texts.map((text) => ({ text: text.trim(), number: ++number })).filter(isEntry);
      if (pending.length > LONGEST_LINE)
        throw new SourceError(`${this.path}:${number + 1}: the line is over 1 MiB long`);
    }
    // After a power cut, a file may end in zero bytes.
    const last = { text: pending.split('\0', 1)[0]!.trim(), number: number + 1 };
    if (!isEntry(last)) return;
    const isWhole = pending.endsWith('\r') || (this.isPacked ? !this.isTorn : this.writer === 'person');
    if (isWhole) yield [last];
    else this.partialLine = last;
  }

  /** The content, unpacked. */
  async *bytes(): AsyncGenerator<Buffer, void> {
    const gunzip = createGunzip({ chunkSize: 64 * 1024 });
    const output: Buffer[] = [];
    let settle: (fault?: NodeJS.ErrnoException | null) => void;
    gunzip.on('data', (piece: Buffer) => output.push(piece));
    gunzip.on('error', (error) => settle(error)).on('close', () => settle?.());
    const feed = async (step?: Buffer): Promise<void> => {
      if (gunzip.closed) return;
      const fault = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
        settle = resolve;
        if (step) gunzip.write(step, resolve);
        else gunzip.end();
      });
      if (fault?.code === 'Z_BUF_ERROR') this.isTorn = true;
      else if (fault) throw new SourceError(`${this.path}: the gzip data is damaged (${fault.message})`);
    };

    try {
      let isFirst = true;
      for await (const chunk of createReadStream(this.path, { highWaterMark: PLAIN_STEP }) as AsyncIterable<Buffer>) {
        if (isFirst) this.isPacked = chunk[0] === 0x1f && (chunk[1] ?? 0x8b) === 0x8b;
        isFirst = false;
        if (!this.isPacked) yield chunk;
        for (let at = 0; this.isPacked && at < chunk.length; at += PACKED_STEP) {
          await feed(chunk.subarray(at, at + PACKED_STEP));
          yield* output.splice(0);
        }
      }
      if (this.isPacked) await feed();
      yield* output;
    } finally {
      gunzip.destroy();
    }
  }
}

const isEntry = ({ text }: Line): boolean => text !== '' && text[0] !== '#';

export function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8';
}
