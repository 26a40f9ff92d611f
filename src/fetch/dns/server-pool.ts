import type { Answer } from 'dns-packet';
import type { NameServer } from '../../crawl/index.js';
import { decodeReply, isTruncated, type AddressType, type DnsTransport } from './dns-message.js';
import { tcpExchange } from './tcp-exchange.js';
import { UdpChannel } from './udp-channel.js';

/** Those of dnsjava, which Heritrix uses. */
const TIMEOUTS = { attemptMs: 5000, queryMs: 10_000 };
const ROUNDS = 3;
const MIN_ATTEMPT_MS = 10;

interface Member {
  readonly server: NameServer;
  failures: number;
  channel?: UdpChannel;
}

/** Asks name servers in turn, the most reliable first. Any reply is final, even one that reports an error. */
export class ServerPool implements DnsTransport {
  readonly #members: Member[];
  #channels: UdpChannel[] = [];
  readonly #overTcp = new Set<AbortController>();
  #isClosed = false;

  constructor(
    servers: readonly NameServer[],
    private readonly timeouts = TIMEOUTS,
  ) {
    this.#members = servers.map((server) => ({ server, failures: 0 }));
  }

  async ask(name: string, type?: AddressType): Promise<Answer[]> {
    const { attemptMs, queryMs } = this.timeouts;
    const deadline = Date.now() + queryMs;
    const members = this.#members.toSorted((one, other) => one.failures - other.failures);
    for (let attempt = 0; attempt < ROUNDS * members.length && deadline - Date.now() > MIN_ATTEMPT_MS; attempt++) {
      if (this.#isClosed) break;
      const member = members[attempt % members.length]!;
      const timeLeft = () => Math.max(1, Math.min(attemptMs, deadline - Date.now()));
      try {
        let message = await this.#channelOf(member).exchange(name, timeLeft(), type);
        if (isTruncated(message)) message = await this.#askOverTcp(member, name, timeLeft(), type);
        const answers = decodeReply(message, name, type);
        member.failures = Math.floor(Math.log(member.failures || 1));
        return answers;
      } catch {
        member.failures++;
      }
    }
    throw new Error(`no DNS server answered for ${name}`);
  }

  /** Ends the queries in progress too, so that none keeps the process waiting. */
  close(): void {
    this.#isClosed = true;
    for (const channel of this.#channels) channel.close();
    for (const exchange of this.#overTcp) exchange.abort();
  }

  async #askOverTcp({ server }: Member, name: string, timeoutMs: number, type?: AddressType): Promise<Buffer> {
    const exchange = new AbortController();
    const timer = setTimeout(() => exchange.abort(), timeoutMs);
    this.#overTcp.add(exchange);
    return tcpExchange(server, name, exchange.signal, type).finally(() => {
      clearTimeout(timer);
      this.#overTcp.delete(exchange);
    });
  }

  #channelOf(member: Member): UdpChannel {
    if (member.channel?.isWorn === false) return member.channel;
    member.channel?.retire();
    member.channel = new UdpChannel(member.server);
    this.#channels = [...this.#channels.filter(({ isClosed }) => !isClosed), member.channel];
    return member.channel;
  }
}
