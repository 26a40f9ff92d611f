import { HEADER_NAME, type HttpError } from '../../../http/index.js';
import { badReply, checkHeadSize, type Field, owesNoBody, type Reply, valuesOf } from '../link.js';

/**
 * How far a server may be ahead of the reader. With a narrow window a distant server is slow, and with a wide one it
 * could finish and close long before a slow reader does. So the window grows by the bytes that the reader waited for.
 */
export const STREAM_WINDOW_BYTES = { first: 256 * 1024, most: 8 * 1024 * 1024 };

const NOTHING: Buffer = Buffer.alloc(0);
const LINE_OVERHEAD = ': \r\n'.length;

/** One reply, from the frames of its stream to whoever reads it. */
export class IncomingReply {
  /** The server has sent all of it. */
  isWhole = false;
  /** Its reader has come to the end. */
  isRead = false;
  #head: Omit<Reply, 'body'> | undefined = undefined;
  #headBytes = 0;
  #declaredLength = -1;
  #length = 0;
  /** Copied, since a small piece would keep all that was read with it. */
  #waiting = NOTHING;
  #waitingBytes = 0;
  #windowBytes = STREAM_WINDOW_BYTES.first;
  /** Room in the window that the server has not been told of. */
  #freeBytes = 0;
  #failure: HttpError | undefined = undefined;
  #wake = (): void => {};

  constructor(
    private readonly method: string,
    private readonly allow: (bytes: number) => void,
  ) {}

  /** @throws HttpError */
  async arrival(): Promise<Reply> {
    while (this.#head === undefined) await this.#change();
    return { ...this.#head, body: this.#body() };
  }

  /**
   * An interim head, the final one, or trailers. Heritrix quirk: a reply that ends here may fall short of its length.
   * @throws HttpError
   */
  takeFields(sent: Iterable<Field>, isLast: boolean): void {
    const fields = [];
    for (const field of sent) {
      this.#headBytes += field[0].length + field[1].length + LINE_OVERHEAD;
      checkHeadSize(this.#headBytes);
      fields.push(field);
    }
    if (this.#head === undefined) this.#takeHead(fields);
    if (isLast && this.#head === undefined) throw badReply('the reply has no final status');
    this.isWhole = isLast;
    this.#wake();
  }

  /** @throws HttpError */
  takeData(bytes: Buffer, isLast: boolean, paddingBytes: number): void {
    if (this.#head === undefined) throw badReply('a body comes before its head');
    this.#length += bytes.length;
    const mayBeEmpty = owesNoBody(this.method, this.#head.status);
    const isShort = isLast && this.#length < this.#declaredLength && !(mayBeEmpty && this.#length === 0);
    if (isShort || (this.#declaredLength >= 0 && this.#length > this.#declaredLength))
      throw badReply(`the body is not ${this.#declaredLength} bytes long`);
    const needed = this.#waitingBytes + bytes.length;
    if (needed > this.#windowBytes) throw badReply('the body overruns its window');
    if (needed > this.#waiting.length) {
      const narrower = this.#waiting;
      this.#waiting = Buffer.allocUnsafe(isLast ? needed : Math.min(4 * needed, this.#windowBytes));
      narrower.copy(this.#waiting, 0, 0, this.#waitingBytes);
    }
    this.#waitingBytes += bytes.copy(this.#waiting, this.#waitingBytes);
    this.isWhole = isLast;
    this.#free(paddingBytes);
    this.#wake();
  }

  /** The reader gets it behind the bytes that came before. */
  fail(error: HttpError): void {
    this.#failure ??= error;
    this.#wake();
  }

  #takeHead(fields: Field[]): void {
    const [status = ''] = valuesOf(fields, ':status');
    if (!/^[1-9]\d\d$/.test(status)) throw badReply(`bad status: ${status.slice(0, 200)}`);
    if (Number(status) < 200) return;
    const [length = '-1'] = valuesOf(fields, 'content-length');
    if (!/^\s*[-+]?\d{1,18}\s*$/.test(length)) throw badReply('bad Content-Length');
    this.#declaredLength = Number(length);
    const kept = fields.filter(([name]) => HEADER_NAME.test(name)).map(asInHttp1);
    this.#head = { version: '2', status: Number(status), reason: '', fields: kept };
  }

  async *#body(): AsyncGenerator<Buffer, void> {
    for (;;) {
      const mustWait = this.#waitingBytes === 0;
      while (this.#waitingBytes === 0 && !this.isWhole) await this.#change();
      if (this.#waitingBytes === 0) break;
      const bytes = this.#waiting.subarray(0, this.#waitingBytes);
      [this.#waiting, this.#waitingBytes] = [NOTHING, 0];
      const growth = mustWait ? Math.min(bytes.length, STREAM_WINDOW_BYTES.most - this.#windowBytes) : 0;
      this.#windowBytes += growth;
      this.#free(bytes.length + growth);
      yield bytes;
    }
    this.isRead = true;
  }

  #free(bytes: number): void {
    if ((this.#freeBytes += bytes) < STREAM_WINDOW_BYTES.first / 2 || this.isWhole || this.#failure) return;
    this.allow(this.#freeBytes);
    this.#freeBytes = 0;
  }

  #change(): Promise<void> {
    return this.#failure ? Promise.reject(this.#failure) : new Promise((changed) => (this.#wake = changed));
  }
}

/** A value must not add a line to the record. Heritrix quirk: a length of 0 has its name in upper case. */
function asInHttp1([name, value]: Field): Field {
  if (name === 'content-length' && value === '0') return ['Content-Length', value];
  return [name, value.replace(/[\0\n\r]/g, ' ').replace(/[^\t -~\x80-\xff]/g, '?')];
}
