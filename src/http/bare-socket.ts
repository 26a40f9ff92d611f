// A crawler opens a connection for each URI, and the streams of a `net.Socket` then cost as much as the kernel's work.
import { isIPv4 } from 'node:net';
import { getSystemErrorName } from 'node:util';
import { READ_BUFFER, type Connection, type SocketLike } from './connection.js';
import { systemError } from './http-error.js';
import { nodeHandles, type NodeHandles, type StreamHandle, type TcpHandle } from './node-handles.js';

const END_OF_FILE = -4095;
const MAX_PORT = 0xffff;

let areAllowed = true;

/** Without them, every new connection of this thread is a `net.Socket`. */
export function allowBareSockets(isAllowed: boolean): void {
  areAllowed = isAllowed;
}

/** A connection without streams. It reports the same events and errors as a `net.Socket`. */
export abstract class BareSocket<Stream extends StreamHandle> implements SocketLike {
  protected readonly handles = nodeHandles()!;
  protected readonly tcp: TcpHandle = this.handles.newTcpHandle();
  /** What is read and written: the TCP handle, or a layer over it. */
  protected readonly stream: Stream;
  protected isClosed = false;
  protected isPaused = false;
  #hasEnded = false;

  static canReach(address: string, port: number): boolean {
    return areAllowed && nodeHandles() !== undefined && port <= MAX_PORT && isIPv4(address);
  }

  /** Only for an address that `canReach` has accepted. */
  constructor(
    protected readonly connection: Connection,
    streamOver: (tcp: TcpHandle, handles: NodeHandles) => Stream,
  ) {
    this.stream = streamOver(this.tcp, this.handles);
    this.stream.useUserBuffer(READ_BUFFER);
    // A layer is held only weakly, and lives through this function on the open TCP handle.
    this.tcp.onread = this.stream.onread = () => this.#read(this.handles.lastRead());
  }

  connect(address: string, port: number, connected: () => void): void {
    const request = new this.handles.ConnectRequest();
    request.oncomplete = (status) => {
      if (this.isClosed) return;
      if (status < 0) return this.fail(status, 'connect', ` ${address}:${port}`);
      connected();
      this.#readOn();
    };
    const status = this.tcp.connect(request, address, port);
    if (status < 0) process.nextTick(() => request.oncomplete(status));
  }

  write(bytes: Buffer): void {
    const request = new this.handles.WriteRequest();
    request.buffer = bytes;
    request.oncomplete = (status) => this.isClosed || this.written(status);
    const status = this.stream.writeBuffer(request, bytes);
    if (status < 0) process.nextTick(() => request.oncomplete(status));
  }

  pause(): void {
    this.isPaused = true;
    if (!this.isClosed) this.stream.readStop();
  }

  resume(): void {
    if (!this.isPaused) return;
    this.isPaused = false;
    this.#readOn();
  }

  ref(): void {
    this.tcp.ref();
  }

  unref(): void {
    this.tcp.unref();
  }

  destroy(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.close();
  }

  protected abstract close(): void;
  protected abstract ended(): void;
  protected abstract written(status: number): void;

  protected fail(status: number, syscall: string, place = ''): void {
    this.failWith(systemError(getSystemErrorName(status), syscall, place));
  }

  protected failWith(error: Error): void {
    if (this.isClosed) return;
    this.destroy();
    this.connection.listener?.onError(error);
  }

  #readOn(): void {
    if (this.isPaused || this.#hasEnded || this.isClosed) return;
    const status = this.stream.readStart();
    if (status < 0) process.nextTick(() => this.fail(status, 'read'));
  }

  #read(count: number): void {
    if (this.isClosed || this.#hasEnded) return;
    if (count > 0) return this.connection.received(count);
    this.#hasEnded = count === END_OF_FILE;
    if (this.#hasEnded) this.ended();
    else if (count < 0) this.fail(count, 'read');
  }
}
