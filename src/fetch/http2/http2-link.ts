import type { ClientHttp2Session } from 'node:http2';
import type { Socket } from 'node:net';
import type { Client } from 'undici';
import { type Connection, HttpError } from '../../http/index.js';
import type { Field, Link, Reply, Request } from './link.js';

const failure = (error: unknown): HttpError =>
  error instanceof HttpError ? error : new HttpError('java.io.IOException', (error as Error).message);

/** HTTP/2 by undici, on a connection whose handshake has agreed on it. */
export class Http2Link implements Link {
  readonly isHttp2 = true;
  readonly peerAddress: string;
  readonly #socket: Socket;
  #client: Client | undefined = undefined;
  #isBetweenReplies = false;
  #closedBy: HttpError | undefined = undefined;
  /** Names and values in turn. */
  #sentFields: string[] | undefined = undefined;

  constructor(
    connection: Connection,
    private readonly origin: string,
  ) {
    this.peerAddress = connection.peerAddress;
    connection.listener = undefined;
    this.#socket = connection.socket.removeAllListeners('data').pause();
  }

  get isReusable(): boolean {
    return this.#isBetweenReplies && !this.#socket.destroyed;
  }

  async send({ method, target, fields }: Request): Promise<Reply> {
    this.#isBetweenReplies = false;
    this.#sentFields = undefined;
    try {
      this.#client ??= await this.#connect();
      const { statusCode, headers, body } = await this.#client.request({
        method,
        path: target,
        headers: fields.flat(),
      });
      body.on('error', () => {});
      const merged = Object.entries(headers).flatMap(([name, value = []]) =>
        [value].flat().flatMap((one) => [name, one]),
      );
      return {
        version: '2',
        status: statusCode,
        reason: '',
        fields: paired(this.#sentFields ?? merged),
        body: this.#body(body),
      };
    } catch (error) {
      throw this.#closedBy ?? failure(error);
    }
  }

  close(error?: HttpError): void {
    this.#closedBy ??= error;
    this.#client?.destroy().catch(() => {});
    this.#socket.destroy();
  }

  async #connect(): Promise<Client> {
    const { Client } = await import('undici');
    let isTaken = false;
    const client = new Client(this.origin, {
      allowH2: true,
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: (_options, done) => {
        const isGone = isTaken || this.#socket.destroyed;
        isTaken = true;
        queueMicrotask(() => (isGone ? done(new Error('The connection is closed'), null) : done(null, this.#socket)));
      },
    });
    return client.on('connect', () => this.#watchFields());
  }

  /**
   * undici passes headers on merged by name, so they are taken from Node's session as they were sent.
   * That session is only to be found among the socket's symbols; without it the merged ones serve.
   */
  #watchFields(): void {
    const session = Object.getOwnPropertySymbols(this.#socket)
      .map((key) => Reflect.get(this.#socket, key) as ClientHttp2Session | undefined)
      .find((value) => value?.constructor?.name === 'ClientHttp2Session');
    if (session === undefined) return;
    const request = session.request.bind(session);
    session.request = (...parameters) =>
      request(...parameters).once('response', (_headers: unknown, _flags: unknown, sent?: string[]) => {
        this.#sentFields = sent;
      });
  }

  async *#body(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer, void> {
    try {
      yield* body;
    } catch (error) {
      throw this.#closedBy ?? failure(error);
    }
    if (this.#closedBy) throw this.#closedBy;
    this.#isBetweenReplies = true;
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
