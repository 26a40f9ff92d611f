import type { OnReadOpts, Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { resetError, watchForReset } from './hidden-reset.js';

export interface ConnectionListener {
  /** The bytes are only lent: the next read overwrites them. */
  onBytes(bytes: Buffer): void;
  onEnd(): void;
  onError(error: Error): void;
}

/** What an exchange needs of a socket. */
export interface SocketLike {
  write(bytes: Buffer): void;
  pause(): void;
  resume(): void;
  ref(): void;
  unref(): void;
  destroy(): void;
}

export const READ_BUFFER = Buffer.allocUnsafeSlow(64 * 1024);
const NOTHING = Buffer.alloc(0);

/** A socket and whoever is reading it at the moment. All sockets of a thread read into one buffer, past the streams. */
export class Connection {
  wire!: SocketLike;
  /** The same, unless that is a `BareSocket`. */
  socket!: Socket;
  listener: ConnectionListener | undefined = undefined;
  /** The server's address, or that of the HTTP proxy. */
  peerAddress = '';
  /** Whether its TLS handshake offers an earlier session. */
  offersSession = false;
  #wasReset = false;

  /** The option for a new socket that makes it read for this connection. */
  get onread(): OnReadOpts {
    return {
      buffer: READ_BUFFER,
      callback: (count) => {
        this.received(count);
        return true;
      },
    };
  }

  /** A socket has read this many bytes into `READ_BUFFER`. */
  received(count: number): void {
    this.listener?.onBytes(READ_BUFFER.subarray(0, count));
  }

  /** A later socket is a layer over the earlier one. */
  adopt(socket: Socket, readsAsStream = false): void {
    this.wire = this.socket = socket;
    if (readsAsStream) socket.on('data', (bytes: Buffer) => this.listener?.onBytes(bytes));
    if ('encrypted' in socket) watchForReset(socket as TLSSocket, () => (this.#wasReset = true));
    socket.on('end', () => this.#ended());
    socket.on('error', (error) => {
      if (readsAsStream && this.listener) this.#passOnHeldBytes();
      this.listener?.onError(error);
    });
  }

  close(): void {
    this.listener = undefined;
    this.wire.destroy();
  }

  /** What a paused stream still holds when it fails may complete the reply. */
  #passOnHeldBytes(): void {
    const held = this.socket.removeAllListeners('data').read() as Buffer | null;
    if (held !== null) this.listener?.onBytes(held);
  }

  /** It may be a hidden reset. Without TLS, an empty write brings that out. */
  #ended(): void {
    if (this.listener === undefined) return;
    if (this.#wasReset) return this.listener.onError(resetError());
    if (this.socket.remoteAddress !== undefined) return this.listener.onEnd();
    this.socket.write(NOTHING, (error?: NodeJS.ErrnoException | null) => {
      if (error?.code === 'ECONNRESET') this.listener?.onError(error);
      else this.listener?.onEnd();
    });
  }
}
