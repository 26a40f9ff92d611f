import type { OnReadOpts, Socket } from 'node:net';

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
    socket.on('end', () => this.#ended());
    socket.on('error', (error) => this.listener?.onError(error));
  }

  close(): void {
    this.listener = undefined;
    this.wire.destroy();
  }

  /** A reset that arrives together with data is reported as a plain end. An empty write brings the error out. */
  #ended(): void {
    if (this.listener === undefined) return;
    if (this.socket.remoteAddress !== undefined) return this.listener.onEnd();
    this.socket.write(NOTHING, (error?: NodeJS.ErrnoException | null) => {
      if (error?.code === 'ECONNRESET') this.listener?.onError(error);
      else this.listener?.onEnd();
    });
  }
}
