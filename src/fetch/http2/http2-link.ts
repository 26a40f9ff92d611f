// Not undici, which merges headers by name and gives up a reply as soon as the server announces that it is the last.
import type { ClientHttp2Session, ClientHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import { type Connection, HttpError, pollForReset } from '../../http/index.js';
import { type Field, type Link, type Reply, type Request } from './link.js';

/** The protocol's own 64 KB would slow a distant server. */
const WINDOW_BYTES = { stream: 256 * 1024, connection: 512 * 1024 };
/** Otherwise Node takes 128 fields, and drops those whose value has a space at an end. Node 20 does the latter anyway. */
const LENIENCE = { maxHeaderListPairs: 2000, strictFieldWhitespaceValidation: false };
/** Node 20 may tell of a connection's end some turns before it has parsed the last frames. */
const LAST_FRAMES_MS = 250;
/** A request's body counts while it waits to be sent. Over Node's own 10 MB, an early reply would be refused. */
const SESSION_MEMORY_MB = 1000;

const failure = (message: string): HttpError => new HttpError('java.io.IOException', message);

const resetOf = (stream: ClientHttp2Stream): HttpError =>
  failure(stream.errored?.message ?? `The stream was reset with code ${stream.rstCode}`);

/** HTTP/2 on a connection whose handshake has agreed on it. */
export class Http2Link implements Link {
  readonly isHttp2 = true;
  readonly peerAddress: string;
  isSessionInDoubt: boolean;
  readonly #socket: Socket;
  #session: ClientHttp2Session | undefined = undefined;
  #stream: ClientHttp2Stream | undefined = undefined;
  #isBetweenReplies = false;
  #failure: HttpError | undefined = undefined;
  #wake = (): void => {};

  constructor(
    connection: Connection,
    private readonly origin: string,
  ) {
    this.peerAddress = connection.peerAddress;
    this.isSessionInDoubt = connection.offersSession;
    this.#socket = connection.socket.removeAllListeners('data').pause();
    connection.listener = undefined;
    this.#socket.on('error', ({ message }) => this.#lost(message));
    this.#socket.on('end', () => this.#ended());
    pollForReset(this.#socket, () => this.#ended());
  }

  get isReusable(): boolean {
    return this.#isBetweenReplies && this.#socket.readable && !this.#session!.closed && !this.#session!.destroyed;
  }

  async send(request: Request): Promise<Reply> {
    this.#isBetweenReplies = false;
    const stream = await this.#open(request);
    const wasReset = watchEnding(stream);
    let reply: Reply | undefined;
    stream.once('response', (headers, _flags, sent?: string[]) => {
      const body = this.#body(stream, wasReset);
      reply = { version: '2', status: headers[':status']!, reason: '', fields: paired(sent!), body };
    });
    while (reply === undefined) {
      if (stream.closed) throw this.#failure ?? resetOf(stream);
      await this.#change();
    }
    return reply;
  }

  close(error?: HttpError): void {
    this.#failure ??= error;
    this.#session?.destroy();
    this.#socket.destroy();
    this.#wake();
  }

  async #open({ method, target, fields, body }: Request): Promise<ClientHttp2Stream> {
    const { connect } = await import('node:http2');
    try {
      if (this.#socket.destroyed) throw new Error('The connection is closed');
      const session = (this.#session ??= connect(this.origin, {
        createConnection: () => this.#socket,
        ...LENIENCE,
        maxSessionMemory: SESSION_MEMORY_MB,
        settings: { enablePush: false, initialWindowSize: WINDOW_BYTES.stream },
      })
        .on('connect', () => session.destroyed || session.setLocalWindowSize(WINDOW_BYTES.connection))
        .once('remoteSettings', () => (this.isSessionInDoubt = false))
        .on('error', ({ message }: Error) => this.#lost(message)));
      session.ref();
      const pseudo = { ':authority': new URL(this.origin).host, ':method': method, ':path': target };
      const length = body === undefined ? {} : { 'content-length': String(body.length) };
      const stream = session.request({ ...pseudo, ...Object.fromEntries(fields), ...length }, { endStream: !body });
      for (const event of ['response', 'readable', 'end', 'close', 'error']) stream.on(event, () => this.#wake());
      if (body) stream.end(body, 'latin1');
      return (this.#stream = stream);
    } catch (error) {
      throw this.#failure ?? failure((error as Error).message);
    }
  }

  /** Iterating over the stream would drop what it holds when the connection ends, which may be a whole reply. */
  async *#body(stream: ClientHttp2Stream, wasReset: () => boolean): AsyncGenerator<Buffer, void> {
    while (this.#failure === undefined || stream.readableLength > 0) {
      const bytes = stream.read() as Buffer | null;
      if (bytes !== null) yield bytes;
      else if (stream.readableEnded || stream.destroyed) break;
      else await this.#change();
    }
    if (this.#failure) throw this.#failure;
    if (stream.rstCode || wasReset()) throw resetOf(stream);
    this.#session!.unref();
    this.#isBetweenReplies = true;
  }

  #change(): Promise<void> {
    return new Promise((changed) => (this.#wake = changed));
  }

  #ended(): void {
    const giveUp = (): void => this.#lost('The server closed the connection');
    if (this.#stream?.closed === false) setTimeout(giveUp, LAST_FRAMES_MS);
    else giveUp();
  }

  /** It does no harm to a reply that has arrived whole. */
  #lost(reason: string): void {
    this.close(this.#stream?.closed ? undefined : failure(reason));
  }
}

/** A reset with code 0 looks like the body's end. Only the true end arrives while the stream is still open. */
function watchEnding(stream: ClientHttp2Stream): () => boolean {
  let wasReset: boolean | undefined;
  const push = stream.push.bind(stream);
  stream.push = (bytes: Buffer | null) => {
    if (bytes === null) wasReset ??= stream.closed;
    return push(bytes);
  };
  return () => wasReset === true;
}

function paired(list: readonly string[]): Field[] {
  const fields: Field[] = [];
  for (let at = 0; at < list.length; at += 2) {
    const [name, value] = [list[at]!, list[at + 1]!];
    // Heritrix quirk: a length of 0 is the one header whose name is not in lower case.
    if (!name.startsWith(':'))
      fields.push([name === 'content-length' && value === '0' ? 'Content-Length' : name, value]);
  }
  return fields;
}
