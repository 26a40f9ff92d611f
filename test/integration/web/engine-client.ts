import { createHash, randomUUID } from 'node:crypto';
import { request, type RequestOptions } from 'node:https';
import type { IncomingHttpHeaders } from 'node:http';

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

const md5 = (text) => createHash('md5').update(text).digest('hex');

/** A client of either engine on loopback, with Digest authentication. */
export class EngineClient {
  constructor(
    readonly port: number,
    readonly login = 'admin:correct horse',
  ) {}

  /** Without a login, unless the headers hold one. */
  bare(method, path, headers: RequestOptions['headers'] = {}, body?: string | Buffer): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const options = { host: '127.0.0.1', port: this.port, method, path, headers, rejectUnauthorized: false };
      request(options, async (reply) => {
        const text = String(Buffer.concat(await reply.toArray()));
        resolve({ status: reply.statusCode!, headers: reply.headers, text });
      })
        .on('error', reject)
        .end(body);
    });
  }

  async authorization(method, path): Promise<string> {
    const challenge = (await this.bare('GET', '/engine')).headers['www-authenticate']!;
    const [realm, nonce] = ['realm', 'nonce'].map((name) => new RegExp(`${name}="([^"]*)"`).exec(challenge)![1]);
    const [[user, password], cnonce] = [this.login.split(':'), randomUUID()];
    const proof = md5(
      [md5(`${user}:${realm}:${password}`), nonce, '00000001', cnonce, 'auth', md5(`${method}:${path}`)].join(':'),
    );
    return `Digest username="${user}", realm="${realm}", nonce="${nonce}", uri="${path}", qop=auth, nc=00000001, cnonce="${cnonce}", response="${proof}"`;
  }

  async send(method, path, headers = {}, body?: string | Buffer): Promise<Answer> {
    const authorization = await this.authorization(method, path);
    return this.bare(method, path, { accept: 'application/xml', authorization, ...headers }, body);
  }

  post(path, form, headers = {}): Promise<Answer> {
    const type = { 'content-type': 'application/x-www-form-urlencoded' };
    return this.send('POST', path, { ...type, ...headers }, String(new URLSearchParams(form)));
  }

  /** Sends JSON, and gives the JSON of the answer. It throws unless the status is 200. */
  async json(method, path, body?) {
    const headers = { accept: 'application/json', ...(body && { 'content-type': 'application/json' }) };
    const { status, text } = await this.send(method, path, headers, body && JSON.stringify(body));
    if (status !== 200) throw new Error(`${status} ${text}`);
    return JSON.parse(text);
  }
}
