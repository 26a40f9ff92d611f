// A crawler opens a connection for each URI, and the streams of a `net.Socket` then cost as much as the kernel's work.
import { isIPv4 } from 'node:net';
import { getSystemErrorName } from 'node:util';
import { READ_BUFFER, type Connection, type SocketLike } from './connection.js';
import { loadTcpBinding, type TcpBinding, type TcpHandle } from './tcp-binding.js';

const NOTHING = Buffer.alloc(0);
const END_OF_FILE = -4095;
const MAX_PORT = 0xffff;

/** Null until it is first needed. */
let binding: TcpBinding | undefined | null = null;

/** Without them, every new connection of this thread is a `net.Socket`. */
export function allowBareSockets(isAllowed: boolean): void {
  binding = isAllowed ? null : undefined;
}

/** A plain TCP connection without streams. It reports the same events and errors as a `net.Socket`. */
export class BareSocket implements SocketLike {
  readonly #binding = binding!;
  readonly #handle: TcpHandle = this.#binding.newHandle();
  #isPaused = false;
  #hasEnded = false;
  #isEndInDoubt = false;
  #isClosed = false;

  static canReach(address: string, port: number): boolean {
    if (binding === null) binding = loadTcpBinding();
    return binding !== undefined && port <= MAX_PORT && isIPv4(address);
  }

  /** Only for an address that `canReach` has accepted. */
  constructor(private readonly connection: Connection) {
    this.#handle.useUserBuffer(READ_BUFFER);
    this.#handle.onread = () => this.#read(this.#binding.lastRead());
  }

  connect(address: string, port: number, connected: () => void): void {
    const request = new this.#binding.ConnectRequest();
    request.oncomplete = (status) => {
      if (this.#isClosed) return;
      if (status < 0) return this.#fail(status, 'connect', ` ${address}:${port}`);
      connected();
      this.#readOn();
    };
    const status = this.#handle.connect(request, address, port);
    if (status < 0) process.nextTick(() => request.oncomplete(status));
  }

  write(bytes: Buffer): void {
    const request = new this.#binding.WriteRequest();
    request.buffer = bytes;
    request.oncomplete = (status) => this.#written(status);
    const status = this.#handle.writeBuffer(request, bytes);
    if (status < 0) process.nextTick(() => request.oncomplete(status));
  }

  pause(): void {
    this.#isPaused = true;
    if (!this.#isClosed) this.#handle.readStop();
  }

  resume(): void {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    this.#readOn();
  }

  ref(): void {
    this.#handle.ref();
  }

  unref(): void {
    this.#handle.unref();
  }

  destroy(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#handle.close();
  }

  #readOn(): void {
    if (this.#isPaused || this.#hasEnded || this.#isClosed) return;
    const status = this.#handle.readStart();
    if (status < 0) process.nextTick(() => this.#fail(status, 'read'));
  }

  #read(count: number): void {
    if (count > 0) this.connection.received(count);
    else if (count === END_OF_FILE) this.#ended();
    else if (count < 0) this.#fail(count, 'read');
  }

  /** A reset that arrives together with data is reported as a plain end. A write brings the error out. */
  #ended(): void {
    this.#hasEnded = true;
    const { listener } = this.connection;
    if (listener === undefined) return;
    if (this.#handle.getpeername({}) === 0) return listener.onEnd();
    this.#isEndInDoubt = true;
    if (this.#handle.writeQueueSize > 0) return;
    const request = new this.#binding.WriteRequest();
    request.oncomplete = () => {};
    this.#written(this.#handle.writeBuffer(request, NOTHING));
  }

  #written(status: number): void {
    if (this.#isClosed) return;
    const isReset = status < 0 && getSystemErrorName(status) === 'ECONNRESET';
    if (this.#isEndInDoubt && !isReset) this.connection.listener?.onEnd();
    else if (status < 0) this.#fail(status, 'write');
  }

  #fail(status: number, syscall: string, place = ''): void {
    if (this.#isClosed) return;
    this.destroy();
    const code = getSystemErrorName(status);
    this.connection.listener?.onError(Object.assign(new Error(`${syscall} ${code}${place}`), { code, syscall }));
  }
}
