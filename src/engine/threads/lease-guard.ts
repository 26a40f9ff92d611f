import { setMaxListeners } from 'node:events';
import { Socket } from 'node:net';
import { allowBareSockets } from '../../http/index.js';
import type { Lease } from './lease.js';

const CHECK_MS = 100;

export class LeaseLapsed extends Error {}

/** Keeps a worker off the network while its node has no lease, since another node may then own its hosts. */
export class LeaseGuard {
  readonly #sockets = new Set<Socket>();
  #lapses = 0;
  #untilLapse: AbortController | undefined;

  constructor(private readonly lease: Lease) {
    // They would not pass through `connect` below.
    allowBareSockets(false);
    const watch = (socket: Socket): void => this.#watch(socket);
    const { connect } = Socket.prototype;
    // Every fetcher's connection passes here, a plug-in's too. Node 20 has no diagnostics channel for those with TLS.
    Socket.prototype.connect = function (this: Socket, ...args: unknown[]): Socket {
      watch(this);
      return Reflect.apply(connect, this, args) as Socket;
    };
    setInterval(() => this.#check(), CHECK_MS);
  }

  /** A function that throws if the lease has lapsed at any time since this call. */
  begin(): () => void {
    const before = this.#lapses;
    return () => {
      this.#check();
      if (this.#lapses !== before) throw new LeaseLapsed();
    };
  }

  /** Aborts at the next lapse. */
  get signal(): AbortSignal {
    const { signal } = (this.#untilLapse ??= new AbortController());
    setMaxListeners(0, signal);
    return signal;
  }

  #watch(socket: Socket): void {
    this.#sockets.add(socket);
    // A process that was frozen while it connected must not send its request when it thaws.
    const check = (): void => this.#check();
    socket.prependOnceListener('connect', check).prependOnceListener('secureConnect', check);
    socket.once('close', () => this.#sockets.delete(socket));
  }

  #check(): void {
    if (this.lease.holds) return;
    this.#lapses++;
    this.#untilLapse?.abort();
    this.#untilLapse = undefined;
    for (const socket of this.#sockets) socket.on('error', () => {}).destroy(new LeaseLapsed('the lease has lapsed'));
    this.#sockets.clear();
  }
}
