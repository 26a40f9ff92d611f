// Not undici, which merges headers by name and gives up a reply as soon as the server announces that it is the last.
import type { ClientHttp2Session, ClientHttp2Stream } from 'node:http2';
import type { Socket } from 'node:net';
import { type Connection, HttpError } from '../../http/index.js';
import { type Field, type Link, type Reply, type Request, valuesOf } from './link.js';

/** The protocol's own 64 KB would slow a distant server. */
const WINDOW_BYTES = { stream: 256 * 1024, connection: 512 * 1024 };
/** Node 20 may tell of a connection's end some turns before it has parsed the last frames. */
const LAST_FRAMES_MS = 250;

const failure = (message: string): HttpError => new HttpError('java.io.IOException', message);

/** HTTP/2 on a connection whose handshake has agreed on it. */
export class Http2Link implements Link {
  readonly isHttp2 = true;
  readonly peerAddress: string;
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
    this.#socket = connection.socket.removeAllListeners('data').pause();
    connection.listener = undefined;
    this.#socket.on('error', ({ message }) => this.#lost(message));
    this.#socket.on('end', () => this.#ended());
  }

  get isReusable(): boolean {
    return this.#isBetweenReplies && this.#socket.readable && !this.#session!.closed && !this.#session!.destroyed;
  }

  async send(request: Request): Promise<Reply> {
    this.#isBetweenReplies = false;
    const stream = await this.#open(request);
    let reply: Reply | undefined;
    stream.once('response', (headers, _flags, sent?: string[]) => {
      const [status, fields] = [headers[':status']!, paired(sent!)];
      const length = status === 204 || status === 304 ? 0 : Number(valuesOf(fields, 'content-length')[0] ?? 0);
      reply = { version: '2', status, reason: '', fields, body: this.#body(stream, length) };
    });
    while (reply === undefined) {
      if (stream.closed) throw this.#failure ?? failure('The server ended the stream without a reply');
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

  async #open({ method, target, fields }: Request): Promise<ClientHttp2Stream> {
    const { connect } = await import('node:http2');
    try {
      if (this.#socket.destroyed) throw new Error('The connection is closed');
      const session = (this.#session ??= connect(this.origin, {
        createConnection: () => this.#socket,
        settings: { enablePush: false, initialWindowSize: WINDOW_BYTES.stream },
      })
        .on('connect', () => session.destroyed || session.setLocalWindowSize(WINDOW_BYTES.connection))
        .on('error', ({ message }: Error) => this.#lost(message)));
      session.ref();
      const pseudo = { ':authority': new URL(this.origin).host, ':method': method, ':path': target };
      const length = method === 'POST' ? { 'content-length': '0' } : {};
      const stream = session.request({ ...pseudo, ...Object.fromEntries(fields), ...length }, { endStream: true });
      for (const event of ['response', 'readable', 'end', 'close', 'error']) stream.on(event, () => this.#wake());
      return (this.#stream = stream);
    } catch (error) {
      throw this.#failure ?? failure((error as Error).message);
    }
  }

  /** Iterating over the stream would drop what it holds when the connection ends, which may be a whole reply. */
  async *#body(stream: ClientHttp2Stream, promisedBytes: number): AsyncGenerator<Buffer, void> {
    let received = 0;
    while (this.#failure === undefined || stream.readableLength > 0) {
      const bytes = stream.read() as Buffer | null;
      received += bytes?.length ?? 0;
      if (bytes !== null) yield bytes;
      else if (stream.readableEnded || stream.destroyed) break;
      else await this.#change();
    }
    if (this.#failure) throw this.#failure;
    if (stream.rstCode || received < promisedBytes) throw failure(`The stream was reset with code ${stream.rstCode}`);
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
