import { once } from 'node:events';
import { isIP } from 'node:net';
import tls from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { Connection, HttpError } from '../../http/index.js';
import { Http2Link } from '../http2/http2-link.js';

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
  if (socket?.alpnProtocol === 'h2') return http2Channel(socket, url.host);
  socket?.destroy();
  const agent = new (await import('undici')).Agent({ allowH2: false });
  return {
    async get({ maxBytes, ...request }) {
      const reply = await agent.request({ origin: url.origin, method: 'GET', ...request });
      return { status: reply.statusCode, body: await readBody(reply.body, maxBytes) };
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
function http2Channel(socket: tls.TLSSocket, authority: string): WebChannel {
  const connection = new Connection();
  connection.adopt(socket, true);
  const link = new Http2Link(connection, authority);
  async function exchange({ path, headers, maxBytes }: WebRequest): Promise<WebReply | undefined> {
    try {
      const { status, body } = await link.send({ method: 'GET', target: path, fields: Object.entries(headers) });
      return { status, body: await readBody(body, maxBytes) };
    } catch (error) {
      if (error instanceof HttpError && error.isTransient) return undefined;
      throw error;
    }
  }
  return {
    get: (request) =>
      new Promise((resolve, reject) => {
        request.signal.throwIfAborted();
        request.signal.addEventListener('abort', () => reject(new Error('the server gave no reply in time')));
        exchange(request).then(resolve, reject);
      }),
    close: () => link.close(),
  };
}

async function readBody(pieces: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  let body = Buffer.alloc(0);
  for await (const piece of pieces) {
    body = Buffer.concat([body, piece]);
    if (body.length > maxBytes) break;
  }
  return body;
}
