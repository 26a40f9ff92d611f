import { randomInt } from 'node:crypto';
import { createSocket, type Socket } from 'node:dgram';
import type { NameServer } from '../../crawl/index.js';
import { encodeQuery, HEADER_BYTES, type AddressType } from './dns-message.js';

// A new socket has a new random port, which makes forging harder.
const MAX_QUERIES = 100;
const MAX_AGE_MS = 10_000;
/** All replies may wait at once for a busy thread. Linux counts over 2 KiB for a long one, and doubles this figure. */
const BUFFER_BYTES = MAX_QUERIES * 2048;

interface Pending {
  resolve(message: Buffer): void;
  reject(error: Error): void;
  timer: NodeJS.Timeout;
}

/** A socket that many queries share. It is connected, so the system drops datagrams from any other source. */
export class UdpChannel {
  readonly #socket: Socket;
  readonly #openedAt = Date.now();
  readonly #pending = new Map<number, Pending>();
  /** No id is used twice, so a late reply cannot meet a later query. */
  readonly #usedIds = new Set<number>();
  /** Queries that wait for the socket to connect. */
  #unsent: Buffer[] | undefined = [];
  #state: 'open' | 'retired' | 'closed' = 'open';

  constructor({ address, port }: NameServer) {
    this.#socket = createSocket({
      type: address.includes(':') ? 'udp6' : 'udp4',
      recvBufferSize: BUFFER_BYTES,
    }).unref();
    this.#socket.on('message', (message) => {
      if (message.length >= HEADER_BYTES) this.#take(message.readUInt16BE())?.resolve(message);
    });
    this.#socket.on('error', (error) => this.close(error));
    this.#socket.once('connect', () => {
      for (const query of this.#unsent!) this.#send(query);
      this.#unsent = undefined;
    });
    this.#socket.connect(port, address);
  }

  get isClosed(): boolean {
    return this.#state === 'closed';
  }

  get isWorn(): boolean {
    return this.#state !== 'open' || this.#usedIds.size >= MAX_QUERIES || Date.now() - this.#openedAt > MAX_AGE_MS;
  }

  exchange(name: string, timeoutMs: number, type?: AddressType): Promise<Buffer> {
    let id: number;
    do id = randomInt(65_536);
    while (this.#usedIds.has(id));
    this.#usedIds.add(id);
    return new Promise((resolve, reject) => {
      const giveUp = (): void => this.#take(id)?.reject(new Error('the DNS server is silent'));
      // The immediate lets a waiting reply be read first, so that a busy thread does not blame the server.
      const timer = setTimeout(() => setImmediate(giveUp), timeoutMs);
      this.#pending.set(id, { resolve, reject, timer });
      if (this.#unsent) this.#unsent.push(encodeQuery(name, id, type));
      else this.#send(encodeQuery(name, id, type));
    });
  }

  /** Closes the socket once its queries have ended. */
  retire(): void {
    if (this.#state === 'open') this.#state = 'retired';
    if (this.#pending.size === 0) this.close();
  }

  close(reason?: Error): void {
    if (this.#state === 'closed') return;
    this.#state = 'closed';
    this.#socket.close();
    for (const id of this.#pending.keys()) this.#take(id)?.reject(reason ?? new Error('the DNS socket was closed'));
  }

  #send(query: Buffer): void {
    // The system may report an unreachable server to a later send, and without a callback that would be lost.
    this.#socket.send(query, (error) => error && this.close(error));
  }

  #take(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    clearTimeout(pending?.timer);
    this.#pending.delete(id);
    if (this.#state === 'retired' && this.#pending.size === 0) this.close();
    return pending;
  }
}
