import type { Answer } from 'dns-packet';
import type { Agent } from 'undici';
import { decodeReply, encodeQuery, type AddressType, type DnsTransport } from './dns-message.js';

const TIMEOUT_MS = 5000;
const MAX_MESSAGE_BYTES = 65_535;

/** DNS over HTTPS (RFC 8484), with GET. */
export class HttpsTransport implements DnsTransport {
  #agent: Promise<Agent> | undefined = undefined;

  constructor(
    private readonly url: URL,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  async ask(name: string, type?: AddressType): Promise<Answer[]> {
    const query = encodeQuery(name, 0, type);
    // The connection may have gone silent, or been closed by the server.
    const message = await this.#exchange(query).catch(() => this.#exchange(query));
    if (message === undefined) return [];
    if (message.length > MAX_MESSAGE_BYTES) throw new Error('the DNS reply is too long');
    return decodeReply(message, name, type);
  }

  async close(): Promise<void> {
    await (await this.#agent)?.destroy();
  }

  /** Undefined if the server answers with an error. */
  async #exchange(query: Buffer): Promise<Buffer | undefined> {
    const coming = (this.#agent ??= import('undici').then(({ Agent }) => new Agent({ allowH2: true })));
    const { origin, pathname, search } = this.url;
    const agent = await coming;
    try {
      const { statusCode, body } = await agent.request({
        origin,
        path: `${pathname}${search}${search ? '&' : '?'}dns=${query.toString('base64url')}`,
        method: 'GET',
        headers: { accept: 'application/dns-message' },
        signal: AbortSignal.timeout(this.timeoutMs),
      });
      let message = Buffer.alloc(0);
      for await (const piece of body) {
        message = Buffer.concat([message, piece as Buffer]);
        if (message.length > MAX_MESSAGE_BYTES) break;
      }
      return statusCode < 300 ? message : undefined;
    } catch (error) {
      if (this.#agent === coming) this.#retire(agent);
      throw error;
    }
  }

  /** An agent would keep a dead connection. Its other queries get their time. */
  #retire(agent: Agent): void {
    this.#agent = undefined;
    setTimeout(() => void agent.destroy(), this.timeoutMs).unref();
  }
}
