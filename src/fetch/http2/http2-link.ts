// Not node:http2, which refuses replies that Heritrix archives, and may abort the process once it has refused one.
import { type Connection, HttpError } from '../../http/index.js';
import { badReply, type Link, type Reply, type Request } from './link.js';
import {
  FIRST_WINDOW_BYTES,
  Flag,
  frame,
  type Frame,
  FrameReader,
  FrameType,
  numberIn,
  PREFACE,
  Setting,
  settingsFrame,
  settingsIn,
  windowUpdate,
} from './wire/frames.js';
import { FieldDecoder } from './wire/hpack.js';
import { IncomingReply, STREAM_WINDOW_BYTES } from './wire/incoming-reply.js';
import { RequestWriter } from './wire/request-writer.js';

/** The streams' windows alone set the pace. */
const CONNECTION_WINDOW_BYTES = 1 << 30;
const REFUSED_STREAM = 7;
/** Of answers to pings and settings that a server asks for and does not read. */
const MAX_UNSENT_ANSWERS = 1000;

const GREETING = Buffer.concat([
  PREFACE,
  settingsFrame([
    [Setting.EnablePush, 0],
    [Setting.InitialWindowSize, STREAM_WINDOW_BYTES.first],
  ]),
  windowUpdate(0, CONNECTION_WINDOW_BYTES - FIRST_WINDOW_BYTES),
]);

const IO_FAILED = 'java.io.IOException';
const failure = (message: string): HttpError => new HttpError(IO_FAILED, message);

interface Stream {
  /** 0 until the request is sent. */
  id: number;
  request: Request;
  reply: IncomingReply;
}

/**
 * HTTP/2 on a connection whose handshake has agreed on it. Requests without a body may overlap. The error of one that
 * the server leaves for the next connection is transient.
 */
export class Http2Link implements Link {
  readonly isHttp2 = true;
  readonly peerAddress: string;
  isSessionInDoubt: boolean;
  readonly #frames = new FrameReader();
  readonly #fields = new FieldDecoder();
  readonly #writer: RequestWriter;
  #latestReply: IncomingReply | undefined = undefined;
  /** By stream, those that the server has yet to finish. */
  readonly #owed = new Map<number, IncomingReply>();
  readonly #unsent: Stream[] = [];
  /** One, until the server has named its limit. */
  #maxStreams: number | undefined = undefined;
  /** What has been received since the connection's window was last opened again. */
  #usedBytes = 0;
  #unsentAnswers = 0;
  /** What the server's notice of the end has said. */
  #end: { lastStreamId: number; reason: string } | undefined = undefined;
  #failure: HttpError | undefined = undefined;

  constructor(
    private readonly connection: Connection,
    authority: string,
  ) {
    this.peerAddress = connection.peerAddress;
    this.isSessionInDoubt = connection.offersSession;
    this.#writer = new RequestWriter(authority, (bytes) => connection.socket.write(bytes));
    const breakOff = (message: string): void => this.close(failure(message + (this.#end?.reason ?? '')));
    connection.listener = {
      onBytes: (bytes) => this.#receive(bytes),
      onEnd: () => breakOff('The server closed the connection'),
      onError: ({ message }) => breakOff(message),
    };
    connection.socket.setNoDelay().write(GREETING);
  }

  get isReusable(): boolean {
    return !this.#end && !this.#failure && this.#latestReply?.isRead === true && this.#writer.isDone;
  }

  async send(request: Request): Promise<Reply> {
    if (this.#end) throw this.#declined();
    if (this.#failure) throw this.#failure;
    const allow = (bytes: number): void => void this.connection.socket.write(windowUpdate(stream.id, bytes));
    const stream: Stream = { id: 0, request, reply: new IncomingReply(request.method, allow) };
    this.#latestReply = stream.reply;
    this.#unsent.push(stream);
    this.#sendRequests();
    return stream.reply.arrival();
  }

  /** It does no harm to a reply that has arrived whole. */
  close(error = failure('The connection is closed')): void {
    this.#failure ??= error;
    this.connection.close();
    this.#giveUpAfter(0, error);
  }

  #sendRequests(): void {
    while (this.#unsent.length > 0 && this.#owed.size < (this.#maxStreams || 1)) {
      const stream = this.#unsent.shift()!;
      this.#writer.start(stream.request);
      this.#owed.set((stream.id = this.#writer.streamId), stream.reply);
    }
  }

  #giveUpAfter(lastStreamId: number, error: HttpError): void {
    for (const { reply } of this.#unsent.splice(0)) reply.fail(error);
    for (const id of this.#owed.keys()) if (id > lastStreamId) this.#giveUp(id, error);
  }

  #giveUp(streamId: number, error: HttpError): void {
    this.#owed.get(streamId)?.fail(error);
    this.#owed.delete(streamId);
  }

  /** A server that takes no request at all has failed. Asking it again and again would not help. */
  #declined(): HttpError {
    const { lastStreamId, reason } = this.#end!;
    return new HttpError(IO_FAILED, `The server declined the request${reason}`, lastStreamId > 0);
  }

  #receive(bytes: Buffer): void {
    this.isSessionInDoubt = false;
    try {
      for (const each of this.#frames.framesIn(bytes)) {
        this.#take(each);
        if (this.#owed.get(each.streamId)?.isWhole) this.#owed.delete(each.streamId);
      }
      if (this.#owed.has(this.#writer.streamId)) this.#writer.sendBody();
      this.#sendRequests();
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      this.close(error);
    }
  }

  #take(taken: Frame): void {
    const { type, flags, streamId, payload } = taken;
    const reply = this.#owed.get(streamId);
    const isLast = (flags & Flag.EndStream) !== 0;
    switch (type) {
      case FrameType.Headers:
        if (reply === undefined) throw badReply('a head answers no request');
        return reply.takeFields(this.#fields.fieldsIn(payload), isLast);
      case FrameType.Data:
        reply?.takeData(payload, isLast, taken.length - payload.length);
        return this.#openWindow(taken.length);
      case FrameType.Reset:
        return reply && this.#takeReset(streamId, numberIn(taken));
      case FrameType.Settings:
        return flags & Flag.Ack ? undefined : this.#takeSettings(taken);
      case FrameType.Ping:
        return flags & Flag.Ack ? undefined : this.#answer(frame(type, Flag.Ack, 0, payload));
      case FrameType.WindowUpdate:
        return this.#writer.widen(streamId, numberIn(taken));
      case FrameType.GoAway:
        return this.#takeEnd(numberIn(taken), numberIn(taken, 4));
      case FrameType.PushPromise:
        throw badReply('a reply is pushed');
    }
  }

  #takeReset(streamId: number, code: number): void {
    const isLeftForNext = code === REFUSED_STREAM && streamId > 1 && this.#end !== undefined;
    this.#giveUp(streamId, isLeftForNext ? this.#declined() : failure(`The stream was reset with code ${code}`));
  }

  #takeSettings(taken: Frame): void {
    this.#maxStreams ??= Infinity;
    for (const [setting, value] of settingsIn(taken)) {
      if (setting === Setting.MaxConcurrentStreams) this.#maxStreams = value;
      else this.#writer.obey(setting, value);
    }
    this.#answer(frame(FrameType.Settings, Flag.Ack, 0));
  }

  #takeEnd(lastStreamId: number, code: number): void {
    this.#end = { lastStreamId, reason: code === 0 ? (this.#end?.reason ?? '') : ` (error code ${code})` };
    this.#giveUpAfter(lastStreamId, this.#declined());
  }

  #openWindow(bytes: number): void {
    if ((this.#usedBytes += bytes) < CONNECTION_WINDOW_BYTES / 2) return;
    this.connection.socket.write(windowUpdate(0, this.#usedBytes));
    this.#usedBytes = 0;
  }

  #answer(bytes: Buffer): void {
    if (++this.#unsentAnswers > MAX_UNSENT_ANSWERS) throw badReply('too many pings or settings');
    this.connection.socket.write(bytes, () => this.#unsentAnswers--);
  }
}
