import type { Answer } from 'dns-packet';
import { decodeReply, encodeQuery, type AddressType, type DnsTransport } from './dns-message.js';
import { openWebChannel, type WebChannel, type WebReply } from './web-channel.js';

const TIMEOUT_MS = 5000;
const MAX_MESSAGE_BYTES = 65_535;
const HEADERS = { accept: 'application/dns-message' };

/** DNS over HTTPS (RFC 8484), with GET. */
export class HttpsTransport implements DnsTransport {
  #channel: Promise<WebChannel> | undefined = undefined;

  constructor(
    private readonly url: URL,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  async ask(name: string, type?: AddressType): Promise<Answer[]> {
    const { pathname, search } = this.url;
    const path = `${pathname}${search}${search ? '&' : '?'}dns=${encodeQuery(name, 0, type).toString('base64url')}`;
    // The connection may have gone silent, or been closed by the server.
    const { status, body } = await this.#get(path).catch(() => this.#get(path));
    if (status >= 300) return [];
    if (body.length > MAX_MESSAGE_BYTES) throw new Error('the DNS reply is too long');
    return decodeReply(body, name, type);
  }

  async close(): Promise<void> {
    if (this.#channel) await closeChannel(this.#channel);
  }

  async #get(path: string): Promise<WebReply> {
    const signal = AbortSignal.timeout(this.timeoutMs);
    for (;;) {
      signal.throwIfAborted();
      const channel = (this.#channel ??= openWebChannel(this.url, AbortSignal.timeout(this.timeoutMs)));
      let reply: WebReply | undefined;
      try {
        reply = await (await channel).get({ path, headers: HEADERS, maxBytes: MAX_MESSAGE_BYTES, signal });
        if (reply) return reply;
      } finally {
        if (reply === undefined && this.#channel === channel) this.#retire(channel);
      }
    }
  }

  /** Its other queries get their time. */
  #retire(channel: Promise<WebChannel>): void {
    this.#channel = undefined;
    setTimeout(() => void closeChannel(channel), this.timeoutMs).unref();
  }
}

async function closeChannel(channel: Promise<WebChannel>): Promise<void> {
  await (await channel.catch(() => undefined))?.close();
}
