import { once } from 'node:events';
import type { ClientHttp2Session, ClientHttp2Stream } from 'node:http2';
import { isIP } from 'node:net';
import tls from 'node:tls';
import { urlToHttpOptions } from 'node:url';

const REFUSED_STREAM = 7;

export interface WebRequest {
  path: string;
  headers: Record<string, string>;
  /** Reading stops once the body is longer. */
  maxBytes: number;
  signal: AbortSignal;
}

export interface WebReply {
  status: number;
  body: Buffer;
}

/** Takes many GET requests at once, for one origin. */
export interface WebChannel {
  /** Undefined if the connection has had its share of requests, so that this one belongs on the next. */
  get(request: WebRequest): Promise<WebReply | undefined>;
  close(): void | Promise<void>;
}

/** One HTTP/2 connection if the server offers it, or else a pool of HTTP/1.1 connections. */
export async function openWebChannel(url: URL, signal: AbortSignal): Promise<WebChannel> {
  const socket = url.protocol === 'https:' ? await handshake(url, signal) : undefined;
  if (socket?.alpnProtocol === 'h2') {
    const { connect } = await import('node:http2');
    // Node would send 100 requests before the server has named its limit.
    const options = { createConnection: () => socket, peerMaxConcurrentStreams: 1, settings: { enablePush: false } };
    return new Http2Channel(connect(url.origin, options), socket, url.host);
  }
  socket?.destroy();
  const agent = new (await import('undici')).Agent({ allowH2: false });
  return {
    async get({ maxBytes, ...request }) {
      const reply = await agent.request({ origin: url.origin, method: 'GET', ...request });
      let body = Buffer.alloc(0);
      for await (const piece of reply.body) {
        body = Buffer.concat([body, piece as Buffer]);
        if (body.length > maxBytes) break;
      }
      return { status: reply.statusCode, body };
    },
    close: () => agent.destroy(),
  };
}

async function handshake(url: URL, signal: AbortSignal): Promise<tls.TLSSocket> {
  const host = urlToHttpOptions(url).hostname!;
  const servername = isIP(host) ? undefined : host;
  const socket = tls.connect({ host, port: Number(url.port || 443), servername, ALPNProtocols: ['h2', 'http/1.1'] });
  socket.setNoDelay().on('error', () => {});
  try {
    await once(socket, 'secureConnect', { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

/** Not undici, which gives up the replies that are under way once the server announces the connection's end. */
class Http2Channel implements WebChannel {
  /** The last stream that the server will answer. */
  #lastStreamId = Infinity;

  constructor(
    private readonly session: ClientHttp2Session,
    private readonly socket: tls.TLSSocket,
    private readonly authority: string,
  ) {
    // Each stream hears of a failure by itself.
    session.on('error', () => {});
    session.on('goaway', (_code: number, lastStreamId: number) => (this.#lastStreamId = lastStreamId));
  }

  async get({ path, headers, maxBytes, signal }: WebRequest): Promise<WebReply | undefined> {
    if (this.#isEnding) return undefined;
    const stream = this.session.request(
      { ':authority': this.authority, ':path': path, ...headers },
      { endStream: true, signal },
    );
    const reply = await replyOn(stream, maxBytes);
    if (reply || this.#hasDeclined(stream)) return reply;
    throw new Error('the server gave no reply');
  }

  close(): void {
    this.session.destroy();
    this.socket.destroy();
  }

  /** A server that takes no request at all has failed. Asking it again and again would not help. */
  get #isEnding(): boolean {
    return this.#lastStreamId > 0 && this.#lastStreamId < Infinity;
  }

  /** Requests that were still waiting their turn count as refused. The first never waits. */
  #hasDeclined({ id = Infinity, rstCode }: ClientHttp2Stream): boolean {
    return this.#isEnding && (id > this.#lastStreamId || (rstCode === REFUSED_STREAM && id > 1));
  }
}

/** Undefined if the stream ends without a whole reply. */
function replyOn(stream: ClientHttp2Stream, maxBytes: number): Promise<WebReply | undefined> {
  return new Promise((resolve) => {
    let reply: WebReply | undefined;
    stream.on('response', (headers) => (reply = { status: headers[':status']!, body: Buffer.alloc(0) }));
    stream.on('data', (piece: Buffer) => {
      reply!.body = Buffer.concat([reply!.body, piece]);
      if (reply!.body.length <= maxBytes) return;
      resolve(reply);
      stream.destroy();
    });
    stream.on('error', () => resolve(undefined));
    stream.on('close', () => resolve(stream.rstCode ? undefined : reply));
  });
}
