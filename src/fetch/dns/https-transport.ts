import type { Answer } from 'dns-packet';
import { decodeReply, encodeQuery, type AddressType, type DnsTransport } from './dns-message.js';
import { openWebChannel, type WebChannel, type WebReply } from './web-channel.js';

const TIMEOUT_MS = 5000;
const MAX_MESSAGE_BYTES = 65_535;
const HEADERS = { accept: 'application/dns-message' };

/** DNS over HTTPS (RFC 8484), with GET. */
export class HttpsTransport implements DnsTransport {
  #channel: Promise<WebChannel> | undefined = undefined;
  readonly #retired = new Set<Promise<WebChannel>>();
  #isClosed = false;

  constructor(
    private readonly url: URL,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  ask(name: string, type?: AddressType): Promise<Answer[]> {
    // The connection may have gone silent, or been closed by the server, even within the reply.
    return this.#attempt(name, type).catch(() => this.#attempt(name, type));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    if (this.#channel) this.#retire(this.#channel);
    await Promise.all([...this.#retired].map((channel) => this.#end(channel)));
  }

  async #attempt(name: string, type?: AddressType): Promise<Answer[]> {
    const { pathname, search } = this.url;
    const path = `${pathname}${search}${search ? '&' : '?'}dns=${encodeQuery(name, 0, type).toString('base64url')}`;
    const signal = AbortSignal.timeout(this.timeoutMs);
    for (;;) {
      if (this.#isClosed) throw new Error('the DNS connection was closed');
      signal.throwIfAborted();
      const channel = (this.#channel ??= openWebChannel(this.url, AbortSignal.timeout(this.timeoutMs)));
      let answers: Answer[] | undefined;
      try {
        const reply = await (await channel).get({ path, headers: HEADERS, maxBytes: MAX_MESSAGE_BYTES, signal });
        answers = reply && answersIn(reply, name, type);
        if (answers) return answers;
      } finally {
        if (answers === undefined && this.#channel === channel) this.#retire(channel);
      }
    }
  }

  /** Its other queries get their time. */
  #retire(channel: Promise<WebChannel>): void {
    this.#channel = undefined;
    this.#retired.add(channel);
    setTimeout(() => void this.#end(channel), this.timeoutMs).unref();
  }

  async #end(channel: Promise<WebChannel>): Promise<void> {
    if (this.#retired.delete(channel)) await (await channel.catch(() => undefined))?.close();
  }
}

function answersIn({ status, body }: WebReply, name: string, type?: AddressType): Answer[] {
  if (status >= 300) return [];
  if (body.length > MAX_MESSAGE_BYTES) throw new Error('the DNS reply is too long');
  return decodeReply(body, name, type);
}
