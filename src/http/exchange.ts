import { BodyExtent } from './body-extent.js';
import type { Call, Ending, Outcome } from './call.js';
import type { Connection, ConnectionListener } from './connection.js';
import { HeadReader } from './head-reader.js';
import { HttpError, protocolError, readTimeout, socketError, TOO_SLOW } from './http-error.js';
import type { ResponseHead } from './response-head.js';
import { Throttle } from './throttle.js';
import { unwatch, watch, type Watched } from './watchdog.js';

/** Heritrix reads heads in pieces of this size, and records whole pieces. */
const HEAD_BUFFER_BYTES = 8192;
/** On a connection that was idle, the server may have sent this before it saw the request. */
export const REQUEST_TIMEOUT = 408;
const NOTHING = Buffer.alloc(0);

export interface ExchangeOwner {
  finished(outcome: Outcome, connection: Connection, isReusable: boolean): void;
  /** The receiver threw. */
  crashed(error: unknown): void;
}

/** One request and its reply on an open connection. */
export class Exchange implements ConnectionListener, Watched {
  dueAt = Infinity;
  watchedAt = -1;
  #reader = new HeadReader();
  readonly #headPieces: Buffer[] = [];
  #extent: BodyExtent | undefined = undefined;
  #throttle: Throttle | undefined = undefined;
  #deadline = Infinity;
  /** Unlike Heritrix's deadline, this one does not wait for the end of a silence. */
  #streamEnd = Infinity;
  #received = 0;
  #hasEnded = false;
  /** The reply is too long once it has this many bytes. */
  #cutAt = Infinity;

  constructor(
    private readonly call: Call,
    private readonly connection: Connection,
    private readonly owner: ExchangeOwner,
    /** What arrives on a connection that has been idle may have been sent before the request. */
    private readonly wasIdle = false,
  ) {}

  start(): void {
    const { limits, request } = this.call;
    const { wire } = this.connection;
    const now = Date.now();
    if (limits.totalMs > 0) this.#deadline = now + limits.totalMs;
    if (limits.bytesPerMs > 0) this.#throttle = new Throttle(limits.bytesPerMs, wire, this);
    this.connection.listener = this.#throttle ?? this;
    this.#waitFrom(now);
    watch(this);
    wire.write(request);
  }

  onBytes(bytes: Buffer): void {
    const now = Date.now();
    this.#waitFrom(now);
    try {
      const ending = this.#extent === undefined ? this.#readHead(bytes, now) : this.#readBody(bytes, 0, now);
      if (ending !== undefined) this.#finish(ending);
    } catch (error) {
      this.#fail(error);
    }
  }

  onEnd(): void {
    this.#hasEnded = true;
    try {
      if (this.#extent !== undefined) return this.#finish('complete');
      this.#reader.end(`${this.call.route.host}:${this.call.route.port}`);
      this.#finish(this.#beginBody(this.#reader.head!, NOTHING, 0, 0) ?? 'complete');
    } catch (error) {
      this.#fail(error);
    }
  }

  onError(error: Error): void {
    this.#finish('failed', socketError(error));
  }

  /** As in Heritrix, a silence within the body is no failure: only the total time ends it. */
  onDue(): void {
    const now = Date.now();
    if (this.#throttle?.isHolding) this.#waitFrom(now);
    else if (this.#extent === undefined) this.#finish('failed', readTimeout());
    else if (now >= this.#deadline) this.#finish('tooSlow');
    else this.#waitFrom(now);
  }

  #waitFrom(now: number): void {
    const { idleMs } = this.call.limits;
    this.dueAt = idleMs > 0 ? Math.min(now + idleMs, this.#streamEnd) : this.#deadline;
  }

  #readHead(bytes: Buffer, now: number): Ending | undefined {
    if (now > this.#deadline) {
      throw new HttpError(TOO_SLOW, 'The head took too long', true);
    }
    if (this.wasIdle && this.#received === 0 && !'HTTP/'.startsWith(bytes.toString('latin1', 0, 5))) this.#disown();
    const used = this.#reader.read(bytes);
    const { head, interimEnd } = this.#reader;
    if (head !== undefined && interimEnd > 0 && this.call.dropsInterimReplies) {
      [this.#reader, this.#received] = [new HeadReader(), 0];
      return this.#readHead(Buffer.concat([...this.#headPieces.splice(0), bytes]).subarray(interimEnd), now);
    }
    if (head !== undefined) return this.#beginBody(head, bytes, used, now);
    this.#headPieces.push(Buffer.from(bytes));
    this.#received += bytes.length;
  }

  /** The first `used` of the bytes complete the head. */
  #beginBody(head: ResponseHead, bytes: Buffer, used: number, now: number): Ending | undefined {
    if (this.wasIdle && head.status === REQUEST_TIMEOUT) this.#disown();
    const { receiver, limits, reusesConnection, streamMs } = this.call;
    const { size: headEnd, firstBlankLineEnd } = this.#reader;
    // Heritrix quirk: the body begins after the first empty line, so it holds the real head after an interim reply.
    const bodyStart = Math.max(0, firstBlankLineEnd);
    const wantsBody = receiver.begin(head, bodyStart);
    if (Number.isNaN(head.contentLength)) {
      const text = head.headers.get('content-length')!.slice(0, 200);
      throw new HttpError('java.lang.NumberFormatException', `For input string: "${text}"`);
    }
    if (!wantsBody) {
      receiver.write(Buffer.concat([...this.#headPieces, bytes], bodyStart || headEnd));
      return 'declined';
    }
    if (this.#headPieces.length > 0) receiver.write(Buffer.concat(this.#headPieces.splice(0)));
    const buffered = this.#received + Math.min(bytes.length, Math.ceil(used / HEAD_BUFFER_BYTES) * HEAD_BUFFER_BYTES);
    this.#extent = new BodyExtent(head, bodyStart, headEnd, buffered, reusesConnection);
    // Heritrix quirk: the byte that proves a reply too long is kept.
    if (limits.maxBytes > 0) this.#cutAt = Math.max(limits.maxBytes, headEnd) + 1;
    if (streamMs !== undefined && head.contentLength < 0) {
      this.#deadline = this.#streamEnd = Math.min(this.#deadline, now + streamMs);
      this.#waitFrom(now);
    }
    return this.#readBody(bytes, used, now);
  }

  #readBody(bytes: Buffer, headBytes: number, now: number): Ending | undefined {
    const extent = this.#extent!;
    const position = this.#received;
    if (this.call.reusesConnection) extent.follow(bytes.subarray(headBytes), position + headBytes);
    const stop = Math.min(extent.end, this.#cutAt);
    this.#received += bytes.length;
    this.call.receiver.write(this.#received > stop ? bytes.subarray(0, stop - position) : bytes);
    if (this.#received >= stop && stop === this.#cutAt) return 'tooLong';
    if (now > this.#deadline) return 'tooSlow';
    if (this.#received >= stop) return 'complete';
    return this.call.receiver.isFull ? 'tooLong' : undefined;
  }

  /** Fails without a head, so that the request is sent again on a new connection. */
  #disown(): never {
    this.#reader = new HeadReader();
    throw protocolError('The idle connection held bytes that were not the reply');
  }

  #fail(error: unknown): void {
    if (error instanceof HttpError) return this.#finish('failed', error);
    this.#release();
    this.connection.close();
    this.owner.crashed(error);
  }

  #finish(ending: Ending, error?: HttpError): void {
    const { connection, owner } = this;
    const throttle = this.#throttle;
    const outcome = { ending, head: this.#reader.head, error, peerAddress: connection.peerAddress };
    const isAtRest = ending === 'complete' && !this.#hasEnded && !throttle?.isHolding;
    const isClean = isAtRest && this.#extent?.isCleanAt(this.#received) === true;
    this.#release();
    const debtMs = throttle?.debtMs ?? 0;
    if (debtMs <= 0) return owner.finished(outcome, connection, isClean);
    let isReusable = isClean;
    const spoil = (): void => void (isReusable = false);
    connection.listener = { onBytes: spoil, onEnd: spoil, onError: spoil };
    setTimeout(() => owner.finished(outcome, connection, isReusable), debtMs);
  }

  #release(): void {
    unwatch(this);
    this.#throttle?.stop();
    this.connection.listener = undefined;
  }
}
