import type { Answer } from 'dns-packet';
import type { Agent } from 'undici';
import { decodeReply, encodeQuery, type AddressType, type DnsTransport } from './dns-message.js';

const TIMEOUT_MS = 5000;
const MAX_MESSAGE_BYTES = 65_535;

/** DNS over HTTPS (RFC 8484), with GET. */
export class HttpsTransport implements DnsTransport {
  #agent: Promise<Agent> | undefined = undefined;

  constructor(private readonly url: URL) {}

  async ask(name: string, type?: AddressType): Promise<Answer[]> {
    this.#agent ??= import('undici').then(({ Agent }) => new Agent({ allowH2: true }));
    const { origin, pathname, search } = this.url;
    const agent = await this.#agent;
    const { statusCode, body } = await agent.request({
      origin,
      path: `${pathname}${search}${search ? '&' : '?'}dns=${encodeQuery(name, 0, type).toString('base64url')}`,
      method: 'GET',
      headers: { accept: 'application/dns-message' },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    let message = Buffer.alloc(0);
    for await (const piece of body) {
      message = Buffer.concat([message, piece as Buffer]);
      if (message.length > MAX_MESSAGE_BYTES) throw new Error('the DNS reply is too long');
    }
    return statusCode < 300 ? decodeReply(message, name, type) : [];
  }

  async close(): Promise<void> {
    await (await this.#agent)?.destroy();
  }
}
